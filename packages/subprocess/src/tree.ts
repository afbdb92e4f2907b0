import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { once } from "node:events";
import { PassThrough, Readable, type Writable } from "node:stream";
import { MARK_PREFIX } from "./environment.ts";
import { type ChildSpec, type Exit, failedStart } from "./exit.ts";
import { forget, record } from "./leftovers.ts";
import { birthOf } from "./process-table.ts";
import { Sweep, type TreeIdentity } from "./sweep.ts";
import { endWithThisProcess } from "./watchdog.ts";

const GRACE_MS = 2000;
/** How long the last output is awaited when a descendant still holds the pipes. */
const DRAIN_MS = 250;

export interface TreeOptions {
  /** A private directory where the tree is recorded while it runs, for `endLeftovers`. */
  owner?: string;
}

/** A process with everything that it starts. When the process ends, for any reason, the rest is ended too. */
export interface ProcessTree {
  /** Undefined if it could not start. */
  readonly pid: number | undefined;
  readonly stdin: Writable;
  readonly stdout: Readable;
  readonly stderr: Readable;
  /** Resolves once the process has ended and its output has been read. Never rejects. */
  readonly exited: Promise<Exit>;
  /**
   * Closes stdin, sends SIGTERM a quarter of the way through `graceMs` (2 s) and SIGKILL at its end.
   * Resolves when the whole tree is gone. Later calls share the first one's outcome.
   */
  stop(graceMs?: number): Promise<void>;
}

/** Starts a process with raw streams. It never throws: a failure to start is told through `exited`. */
export function spawnTree(spec: ChildSpec, { owner }: TreeOptions = {}): ProcessTree {
  const mark = MARK_PREFIX + uniqueName();
  // Recorded before it starts, so that it can be found even if this process is killed in between.
  if (owner) record(owner, { mark });
  const child = start(spec, mark);
  if (child instanceof Promise) {
    if (owner) forget(owner, mark);
    return neverStarted(child);
  }
  const identity = { mark, pid: child.pid, birth: birthOf(child.pid) };
  if (owner) record(owner, identity);
  return supervise(child, identity, owner);
}

/** Unique, not secret; loading node:crypto for it would slow every start. */
function uniqueName(): string {
  const parts = [process.pid, Date.now(), Math.floor(Math.random() * Number.MAX_SAFE_INTEGER)];
  return parts.map((part) => part.toString(36).toUpperCase()).join("_");
}

type Started = ChildProcessWithoutNullStreams & { pid: number };

/** Node throws some failures to start and emits others. */
function start(spec: ChildSpec, mark: string): Started | Promise<Exit> {
  const { command, args = [], env, cwd } = spec;
  try {
    // In a session of its own, a Ctrl-C at the terminal reaches only us, and we stop it in order.
    const child = spawn(command, args, { cwd, env: { ...env, [mark]: "1" }, detached: true });
    if (child.pid !== undefined) return child as Started;
    return once(child, "error").then(([error]) => failedStart(spec, error));
  } catch (error) {
    return Promise.resolve(failedStart(spec, error as Error));
  }
}

function neverStarted(exited: Promise<Exit>): ProcessTree {
  const [stdin, stdout, stderr] = [new PassThrough().resume(), Readable.from([]), Readable.from([])];
  return { pid: undefined, stdin, stdout, stderr, exited, stop: async () => {} };
}

function supervise(child: Started, identity: TreeIdentity, owner: string | undefined): ProcessTree {
  const { pid, stdin, stdout, stderr } = child;
  const unwatch = endWithThisProcess(pid);
  // A broken pipe means that the process is ending, which `exited` tells.
  for (const stream of [stdin, stdout, stderr]) stream.on("error", () => {});
  const closed = new Promise((resolve) => child.once("close", resolve));
  const ended = new Promise<Exit>((resolve) =>
    child.once("exit", (code, signal) => resolve({ code, signal })),
  );
  const exited = ended.then(async (exit) => {
    void stop();
    await atMost(DRAIN_MS, closed);
    return exit;
  });

  async function end(graceMs: number): Promise<void> {
    const sweep = new Sweep(identity, true);
    try {
      // Noted first: once a process exits, nothing says whose children its children were.
      await sweep.members();
      stdin.end();
      await atMost(graceMs / 4, ended);
      await sweep.end(graceMs * 0.75);
      if (owner) forget(owner, identity.mark);
    } catch {
      // The process table is unreadable, as when descriptors run out. The record stays for the next start.
      child.kill("SIGKILL");
    }
    unwatch();
    await atMost(GRACE_MS, exited);
    for (const stream of [stdin, stdout, stderr]) stream.destroy();
  }

  let stopping: Promise<void> | undefined;
  function stop(graceMs = GRACE_MS): Promise<void> {
    stopping ??= end(graceMs);
    return stopping;
  }

  return { pid, stdin, stdout, stderr, exited, stop };
}

function atMost(ms: number, wait: Promise<unknown>): Promise<unknown> {
  const { promise, resolve } = Promise.withResolvers();
  // After a stall, timers run before pending input is read. The extra step lets that input win.
  const timer = setTimeout(() => setImmediate(resolve, undefined), ms);
  return Promise.race([wait, promise]).finally(() => clearTimeout(timer));
}

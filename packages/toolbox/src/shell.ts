import { baseEnvironment, describeExit, spawnTree } from "@hooman/subprocess";
import * as z from "zod";
import { defineTool, type Tool, type ToolResult } from "./tool.ts";

const SHELL = "/bin/sh";
/** Of longer output the model gets this many characters from each end. */
const KEPT_PER_END = 15_000;
/** Of an output that is saved, this many characters are. */
const MAX_SAVED = 10_000_000;
/** A command that prints more than this is taken to be running away. */
const MAX_PRINTED = 100_000_000;

export interface ShellOptions {
  readonly cwd: string;
  /** Commands get only its base variables (path, home, locale and the like), and so no keys. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /**
   * A sandbox's launcher, such as bubblewrap. It gets the shell's command line after its own `args`, and none
   * of `env`, since it sets the environment itself.
   */
  readonly wrapper?: { readonly command: string; readonly args: readonly string[] };
  /** Saves an output that is too long to show, and resolves to its path. Without it, the middle is lost. */
  readonly save?: (output: string) => Promise<string>;
}

/** The `shell` tool. Without a `wrapper`, a command can do all that the OS user can. */
export function shellTool(options: ShellOptions): Tool {
  return defineTool({
    name: "shell",
    description:
      "Runs a command with POSIX sh in the working directory and returns its output. Each call starts afresh " +
      "and gets no input. Whatever it leaves running in the background is ended with it.",
    kind: "execute",
    effect: "anything",
    input: {
      command: z.string().min(1),
      timeout_seconds: z.number().min(0.1).max(1800).default(120),
    },
    preview: ({ command }) => ({ title: command }),
    run: ({ command, timeout_seconds }, { signal }) => run(command, timeout_seconds, options, signal),
  });
}

async function run(
  command: string,
  seconds: number,
  { cwd, env, wrapper, save }: ShellOptions,
  signal: AbortSignal,
): Promise<ToolResult> {
  const tree = spawnTree(
    wrapper
      ? { command: wrapper.command, args: [...wrapper.args, SHELL, "-c", command], cwd, env: {} }
      : { command: SHELL, args: ["-c", command], cwd, env: baseEnvironment(env) },
  );
  tree.stdin.end();
  let stopped: string | undefined;
  const stop = (why: string): void => {
    stopped ??= why;
    void tree.stop(500);
  };
  const output = new TruncatedOutput();
  for (const stream of [tree.stdout, tree.stderr]) {
    stream.setEncoding("utf8").on("data", (text: string) => {
      output.add(text);
      if (output.length > MAX_PRINTED) stop("printed too much and was stopped");
    });
  }
  const timer = setTimeout(stop, seconds * 1000, `was stopped at its time limit of ${seconds} s`);
  const cancel = (): void => stop("was cancelled");
  signal.addEventListener("abort", cancel);

  const exit = await tree.exited;
  clearTimeout(timer);
  signal.removeEventListener("abort", cancel);
  await tree.stop();
  const fault = stopped ?? (exit.code === 0 ? undefined : describeExit(exit));
  const text = [await output.shown(save), fault && `[The command ${fault}]`].filter(Boolean).join("\n");
  return { content: [{ type: "text", text: text || "[No output]" }], isError: fault !== undefined };
}

/** Shows the start and the end of a long output, which say what ran and how it went. */
class TruncatedOutput {
  length = 0;
  #start = "";
  #tail = "";

  add(text: string): void {
    this.length += text.length;
    this.#start += text.slice(0, MAX_SAVED - this.#start.length);
    this.#tail = (this.#tail + text).slice(-KEPT_PER_END);
  }

  async shown(save: ShellOptions["save"]): Promise<string> {
    const missing = this.length - 2 * KEPT_PER_END;
    if (missing <= 0) return this.#start;
    // The command has run, so a full disk must not cost the model its two ends.
    const path = await save?.(this.#start).catch(() => undefined);
    const saved = this.length > MAX_SAVED ? `The first ${MAX_SAVED} are` : "The whole output is";
    const where = path ? `. ${saved} in ${JSON.stringify(path)}` : "";
    const head = this.#start.slice(0, KEPT_PER_END);
    return `${head}\n[${missing} characters left out${where}]\n${this.#tail}`.toWellFormed();
  }
}

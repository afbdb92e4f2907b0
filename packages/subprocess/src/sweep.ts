import { setTimeout as sleep } from "node:timers/promises";
import { listProcesses, type ProcessRow, predates } from "./process-table.ts";

/** How long SIGKILL gets. Only a process that is stuck in the kernel outlasts it. */
const KILL_MS = 2000;

/** What proves that a process belongs to a tree. A pid alone never does, since pids are reused. */
export interface TreeIdentity {
  /** The variable that the root got and its descendants inherit. */
  mark: string;
  /** The root, which leads a session of its own. */
  pid?: number;
  birth?: string;
}

/** Finds and ends the processes of one tree, remembering those whose link to it has since died. */
export class Sweep {
  readonly #identity: TreeIdentity;
  readonly #isLive: boolean;
  /** Whether each process seen so far is a member. */
  readonly #membership = new Map<string, boolean>();

  /** `isLive` says that the root runs or has only just ended, so that its pid cannot be in other hands yet. */
  constructor(identity: TreeIdentity, isLive: boolean) {
    this.#identity = identity;
    this.#isLive = isLive;
    this.#membership.set(identify(identity), true);
  }

  /** The tree's processes now. This process and its ancestors are never among them. */
  async members(): Promise<ProcessRow[]> {
    const table = await listProcesses();
    const spared = this.#spared(table);
    const rows = table.filter((row) => !spared.has(row.pid));
    const members = new Set<ProcessRow>();
    for (const row of rows) if (await this.#isMember(row)) members.add(row);

    const children = Map.groupBy(rows, (row) => row.parent);
    const followers = Map.groupBy(rows, (row) => row.leader);
    const rootSession = followers.get(this.#identity.pid ?? -1) ?? [];
    if (this.#isLive || rootSession.some((row) => members.has(row))) {
      for (const row of rootSession) members.add(row);
    }
    // Iterating a set also visits what is added meanwhile, so this reaches every generation.
    for (const member of members) {
      this.#membership.set(identify(member), true);
      for (const row of children.get(member.pid) ?? []) members.add(row);
      for (const row of followers.get(member.pid) ?? []) members.add(row);
    }
    return [...members];
  }

  /** Sends SIGTERM, and SIGKILL to whatever is left after `graceMs`. Resolves when all are gone. */
  async end(graceMs: number): Promise<void> {
    const killAt = performance.now() + graceMs;
    let members = await this.members();
    signal(members, graceMs > 0 ? "SIGTERM" : "SIGKILL");
    for (let pause = 5; members.length > 0; pause = Math.min(2 * pause, 100)) {
      await sleep(pause);
      members = await this.members();
      const overdue = performance.now() - killAt;
      if (overdue >= 0) signal(members, "SIGKILL");
      if (overdue > KILL_MS) return;
    }
  }

  async #isMember(row: ProcessRow): Promise<boolean> {
    const key = identify(row);
    const known = this.#membership.get(key);
    if (known !== undefined) return known;
    // This spares reading the environment of nearly every process on the machine.
    if (predates(row, this.#identity.birth)) return false;
    const environment = await row.environment();
    const isMarked = environment.includes(`${this.#identity.mark}=`);
    // A process in the middle of an exec shows none, so it gets another look.
    if (environment !== "") this.#membership.set(key, isMarked);
    return isMarked;
  }

  /** A daemon restarted from its own agent's shell carries the old mark, and so does all that it starts. */
  #spared(table: ProcessRow[]): Set<number> {
    const spared = new Set([process.pid]);
    if (!this.#isLive) {
      const children = Map.groupBy(table, (row) => row.parent);
      for (const pid of spared) for (const child of children.get(pid) ?? []) spared.add(child.pid);
    }
    const parents = new Map(table.map((row) => [row.pid, row.parent]));
    for (let pid = parents.get(process.pid); pid && !spared.has(pid); pid = parents.get(pid)) spared.add(pid);
    return spared;
  }
}

function identify({ pid, birth }: Pick<TreeIdentity, "pid" | "birth">): string {
  return `${pid} ${birth}`;
}

function signal(rows: ProcessRow[], name: NodeJS.Signals): void {
  for (const { pid } of rows) {
    try {
      process.kill(pid, name);
    } catch {
      // It ended since it was listed, or it now runs as another user.
    }
  }
}

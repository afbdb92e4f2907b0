import { join, resolve } from "node:path";

export type Environment = Readonly<Record<string, string | undefined>>;

/** Where everything is in one Hooman home. Nothing is created by asking. */
export interface HomePaths {
  readonly home: string;
  readonly config: string;
  readonly mcp: string;
  readonly dotenv: string;
  readonly instructions: string;
  readonly state: string;
  readonly workspaces: string;
  readonly sandboxes: string;
  readonly attachments: string;
  /** What is kept of MCP servers: tool lists, logins, and which of them are channels. */
  readonly servers: string;
  readonly socket: string;
  readonly lock: string;
  readonly log: string;
  readonly store: string;
  readonly sessions: string;
  readonly memory: string;
}

/** The home that `$HOOMAN_HOME` names, or else `.hooman` in the user's own. */
export function homePaths(env: Environment, userHome: string): HomePaths {
  const home = resolve(expandTilde(env.HOOMAN_HOME || "~/.hooman", userHome));
  const state = join(home, "state");
  return {
    home,
    config: join(home, "config.json"),
    mcp: join(home, "mcp.json"),
    dotenv: join(home, ".env"),
    instructions: join(home, "instructions.md"),
    state,
    workspaces: join(home, "workspaces"),
    sandboxes: join(home, "sandboxes"),
    attachments: join(state, "attachments"),
    servers: join(state, "mcp"),
    socket: join(state, "control.sock"),
    lock: join(state, "daemon.lock"),
    log: join(state, "daemon.log"),
    store: join(state, "hooman.db"),
    sessions: join(state, "agent.db"),
    memory: join(state, "memory.db"),
  };
}

/** What an agent's file tools must not reach. The parts count too, for when the home itself is their root. */
export function privatePaths(paths: HomePaths): string[] {
  return Object.values(paths);
}

/** Expands a leading `~`, as a shell would have. */
export function expandTilde(path: string, userHome: string): string {
  return /^~($|[/\\])/.test(path) ? userHome + path.slice(1) : path;
}

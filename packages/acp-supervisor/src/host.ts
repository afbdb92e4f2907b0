import type { AgentAction, Answer, Question, Records, Sandbox, SessionRequest } from "@hooman/core";

/** The name under which every agent knows the host's tool server. */
export const PROXY_NAME = "hooman";

/** What the supervisor needs from the program around it. */
export interface AgentHost {
  /**
   * Called for each session that opens, before its process is chosen. If it throws for a full disk, or an error
   * with the code `unavailable`, the agent counts as unavailable.
   */
  equip(request: SessionRequest): Promise<Equipment>;
  /** Decides an action that the agent asks about. `signal` aborts when the request or its turn ends. */
  permit(conversation: string, action: AgentAction, signal: AbortSignal): Promise<boolean>;
  ask(conversation: string, question: Question, signal: AbortSignal): Promise<Answer>;
  /** Durable state that an agent may keep with the host. */
  records?(agent: string): Records;
}

export interface Equipment {
  /** The conversation's private directory. */
  readonly directory: string;
  /** Where the session works, unless `off` is `"all"`. The default is the agent's `cwd`, or else `directory`. */
  readonly cwd?: string;
  /** A Streamable HTTP MCP server on loopback, this session's bearer token, and whether anyone has sent that. */
  readonly proxy?: { readonly url: string; readonly token: string; readonly used?: boolean };
  readonly instructions: string;
  /** The folder of its large tool results, which it may read unasked. No sandbox can write there. */
  readonly results?: string;
  /** The agent's process runs in it. The built-in agent stays outside, and confines its shell and file tools. */
  readonly sandbox?: Sandbox;
  /**
   * The ACP kinds of the agent's own actions that are switched off, such as `execute`. `"all"` leaves only the
   * proxy's tools, and also turns off the agent's own memory, project settings and hooks.
   */
  readonly off?: readonly string[] | "all";
  /** Turns off the agent's own memory, which on the host is shared with other people. */
  readonly memory?: false;
  /** Hears of a command or an edit that has run without a request for permission. `"cancel"` fails the turn. */
  onUnasked?(action: AgentAction): "allow" | "cancel";
  /** Called once, when the agent has let go of the session or it did not open. */
  release(): void;
}

import type { AgentAction, Answer, Question, Records, SessionRequest } from "@hooman/core";

/** The name under which every agent knows the host's tool server. */
export const PROXY_NAME = "hooman";

/** What the supervisor needs from the program around it. */
export interface AgentHost {
  /**
   * Called for each session that opens, before its process is chosen. If it throws for a full disk, the agent
   * counts as unavailable.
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
  /** Where the session works. The default is the agent's `cwd`, or else `directory`. */
  readonly cwd?: string;
  /** A Streamable HTTP MCP server on loopback, and this session's bearer token for it. */
  readonly proxy?: { readonly url: string; readonly token: string };
  readonly instructions: string;
  /** Called once, when the agent has let go of the session or it did not open. */
  release(): void;
}

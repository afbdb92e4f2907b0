import type { AgentContext } from "@agentclientprotocol/sdk";
import type { AgentOptions } from "../options.ts";
import type { History } from "../session/history.ts";
import type { SessionConfig } from "../session/session-config.ts";
import type { Updates } from "../session/updates.ts";
import type { AgentTool } from "../tools/agent-tool.ts";
import type { ToolServers } from "../tools/tool-servers.ts";
import type { ModelNotes } from "./model-profile.ts";
import type { Steers } from "./steers.ts";

/** What a turn needs from its session. */
export interface TurnSession {
  readonly history: History;
  readonly options: AgentOptions;
  readonly client: AgentContext;
  readonly updates: Updates;
  readonly steers: Steers;
  /** Whether the client is the daemon, whose proxy serves and approves every tool but the shell and files. */
  readonly hosted: boolean;
  readonly instructions: string;
  readonly ownTools: readonly AgentTool[];
  readonly servers: ToolServers | undefined;
  /** The tools and commands that the user has allowed until the session closes. */
  readonly allowed: Set<string>;
  readonly modelNotes: Map<string, ModelNotes>;
  /** The client may change it during a turn. */
  config: SessionConfig;
}

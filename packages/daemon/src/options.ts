import type { SupervisorEvents } from "@hooman/acp-supervisor";
import type { ChannelHostEvents } from "@hooman/channel-host";
import type { Config, LoadOptions } from "@hooman/config";
import type { InProcessChannel } from "@hooman/control";
import type { PoolEvents } from "@hooman/mcp-pool";
import type { Decision } from "@hooman/relay";
import type { RouterEvents } from "@hooman/router";
import type { LogEntry } from "./monitoring/log.ts";
import type { Program } from "./program/locate.ts";

export interface DaemonOptions {
  /** From `loadConfig` of `@hooman/config`. */
  readonly config: Config;
  /** The options that `config` was loaded with. If given, the daemon follows edits of its files. */
  readonly watch?: LoadOptions;
  /** Channels in this process. To name one in a route or as an operator's, list it in `hostChannels` of `loadConfig`. */
  readonly channels?: readonly InProcessChannel[];
  /** The conversation of events that name none. */
  readonly session?: string;
  /** Allows all that no deny rule names, and asks nobody. */
  readonly yolo?: boolean;
  /** Also logs every step. */
  readonly debug?: boolean;
  /** Where the host writes the log, for the dashboard to name. */
  readonly logFile?: string;
  /** What runs the first-party channels and Hooman's own agents. By default, a script of this package. */
  readonly program?: Program;
}

export interface DaemonEvents extends Pick<RouterEvents, "stored" | "began" | "update" | "ended"> {
  /** A line for the log. Secrets are masked, and no line holds the text of a message. */
  log: [entry: LogEntry];
  /** An action was allowed or denied. */
  decision: [decision: Decision];
  /** An attempt to deliver a reply has ended. */
  delivery: Parameters<ChannelHostEvents["delivery"]>;
  /** An MCP server has changed its state. */
  server: PoolEvents["state"];
  /** An agent has changed its state. */
  agent: SupervisorEvents["state"];
}

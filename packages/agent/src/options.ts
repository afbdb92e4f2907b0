import type { McpServer } from "@agentclientprotocol/sdk";
import type { Tool } from "@hooman/toolbox";
import type { MemoryStore } from "@hooman/toolbox/memory";
import type { Models } from "./models/catalogue.ts";
import type { ToolServers } from "./tools/tool-servers.ts";

/** What a session is opened with that may come from a file. */
export interface Settings extends Models {
  /** Paths that the file tools refuse even inside a session's directory, such as those that hold keys. */
  readonly closed?: readonly string[];
}

export interface AgentOptions extends Settings {
  readonly version: string;
  /** Where sessions are stored when the client does not keep them. */
  readonly stateFile: string;
  /** The shell gets its base variables, and no others. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** How many requests to the model one turn may make. 100 by default. */
  readonly maxSteps?: number;
  /** Hears, at each request, of what a model could not be given, such as a temperature. */
  onWarning?(warning: string): void;
  /** Called for each session, for settings in place of those given here. `initialize` does not wait for it. */
  reload?(): Promise<Settings>;
  /** Called for each session, with the MCP servers that the client names. Not under the daemon, which brings its own. */
  provide?(requested: readonly McpServer[], cwd: string): Promise<Provisions>;
}

/** What a session has besides the shell and the file tools. */
export interface Provisions {
  readonly instructions?: string;
  readonly memory?: MemoryStore;
  /** The session closes them. */
  readonly servers?: ToolServers;
  /** Stands between the agent and each toolbox tool. A call whose `preview` rejects is never offered or run. */
  guard?(tool: Tool): Tool;
}

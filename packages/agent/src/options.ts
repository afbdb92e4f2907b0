import type { McpServer } from "@agentclientprotocol/sdk";
import type { Tool } from "@hooman/toolbox";
import type { MemoryStore } from "@hooman/toolbox/memory";
import type { Models } from "./providers/resolve-model.ts";
import type { ToolServers } from "./tools/tool-servers.ts";

/** The options that `reload` can replace for each new session. */
export interface Settings extends Models {
  /** Paths that the file tools refuse even inside a session's directory, such as those that hold keys. */
  readonly closed?: readonly string[];
  /** Takes the place of the `env` that the agent was started with. */
  readonly env?: Readonly<Record<string, string | undefined>>;
  /** A folder of skills, beside `skills/` in each session's directory. */
  readonly skills?: string;
  /** The loopback and private hosts that `web_fetch` may reach, each as `host` or `host:port`. */
  readonly privateHosts?: readonly string[];
}

export interface AgentOptions extends Settings {
  readonly version: string;
  /** Where sessions are stored when the client does not keep them. */
  readonly stateFile: string;
  /** The shell gets only the basic variables from it, such as `PATH` and `HOME`, and no keys. `web_fetch` follows its proxy variables. */
  readonly env: Readonly<Record<string, string | undefined>>;
  /** How many requests to the model one turn may make. 100 by default. */
  readonly maxSteps?: number;
  /** Called at each request for a setting that the model does not support, such as a temperature. */
  onWarning?(warning: string): void;
  /** Called for each session, for settings in place of those given here. `initialize` does not wait for it. */
  reload?(): Promise<Settings>;
  /** Called for each session, with the MCP servers that the client names. Not under the daemon, which brings its own. */
  provide?(requested: readonly McpServer[], cwd: string): Promise<SessionResources>;
}

/** What a session has besides the shell and the file tools. */
export interface SessionResources {
  readonly instructions?: string;
  readonly memory?: MemoryStore;
  /** The session closes them. */
  readonly servers?: ToolServers;
  /** Wraps each toolbox tool, for instance to apply rules. A call whose `preview` rejects does not run. */
  guard?(tool: Tool): Tool;
}

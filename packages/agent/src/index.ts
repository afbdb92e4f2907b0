export { PROVIDER_KINDS, type ProviderEntry, withUsualKeys } from "./models/providers.ts";
export {
  type LlmEntry,
  type Model,
  type Models,
  resolveModel,
} from "./models/resolve-model.ts";
export type { AgentOptions, SessionResources, Settings } from "./options.ts";
export { type ServedAgent, serveAgent } from "./serve-agent.ts";
export { stdioStream } from "./stdio-stream.ts";
export { proxyServers } from "./tools/proxy-servers.ts";
export type { ToolDefinition, ToolResult, ToolServers } from "./tools/tool-servers.ts";

export type { AgentOptions, SessionResources, Settings } from "./options.ts";
export { PROVIDER_KINDS, type ProviderEntry, withUsualKeys } from "./providers/providers.ts";
export {
  type LlmEntry,
  type Model,
  type Models,
  resolveModel,
} from "./providers/resolve-model.ts";
export { type ServedAgent, serveAgent } from "./serve-agent.ts";
export { stdioStream } from "./stdio-stream.ts";
export { proxyServers } from "./tools/proxy-servers.ts";
export type { ToolDefinition, ToolResult, ToolServers } from "./tools/tool-servers.ts";

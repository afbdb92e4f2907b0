export type { ChatHandlers, ChatScreen } from "./chat-page.ts";
export type { DashboardOptions, Source } from "./controller.ts";
export { type Dashboard, showDashboard } from "./show.ts";
export type { Terminal } from "./terminal.ts";

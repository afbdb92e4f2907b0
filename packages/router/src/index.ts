export type {
  AgentRuntime,
  AgentSession,
  TurnUpdate,
  Usage,
} from "@hooman/core";
export { type Budget, describeBudget, isUsedUp, windowAt } from "./budgets.ts";
export type { Clock } from "./clock.ts";
export type { Phase, RouterEvents } from "./events.ts";
export { startAfresh } from "./intake/commands.ts";
export { type ReturnAddress, ReturnTokens } from "./intake/return-tokens.ts";
export { Router, type RouterOptions } from "./router.ts";
export type { Route } from "./routes.ts";
export type { RouterSettings } from "./settings.ts";
export { dropAndTell } from "./store/drop.ts";
export type {
  ConversationListing,
  CutOffs,
  Inspection,
  MessageHistory,
  MessageSummary,
  ReplyHistory,
  Totals,
} from "./store/inspection.ts";
export {
  type Attempts,
  afterInterruption,
  afterRetry,
  type Message,
  type MessageState,
  type NewMessage,
  NO_ATTEMPTS,
  type Step,
} from "./store/message.ts";
export type {
  Account,
  AddOptions,
  Allowance,
  Binding,
  CommandEffects,
  ConversationChange,
  ConversationState,
  ConversationSummary,
  Notices,
  Spending,
  Store,
  StoreChange,
  TakeOptions,
  TranscriptEntry,
  TurnEnd,
  Work,
} from "./store/store.ts";
export { currentBinding } from "./turn/conversation-session.ts";
export type { Turn } from "./turn.ts";

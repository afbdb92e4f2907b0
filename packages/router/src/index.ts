export type {
  AgentRuntime,
  AgentSession,
  TurnUpdate,
  Usage,
} from "@hooman/core";
export { accountOf, applies, type Budget, describeBudget, isUsedUp } from "./budgets.ts";
export type { Clock } from "./clock.ts";
export type { ChatCommand, CommandResult, Invocation } from "./commands/command.ts";
export { startAfresh } from "./commands/sessions.ts";
export type { Hold, Phase, RouterEvents } from "./events.ts";
export { type ReturnAddress, ReturnTokens } from "./intake/return-tokens.ts";
export { Router, type RouterOptions, type RouterStatus } from "./router.ts";
export { type Route, routeFor, routeName } from "./routes.ts";
export { currentBinding } from "./session/binding.ts";
export { sessionsOf } from "./session/earlier.ts";
export { laneOf } from "./session/lanes.ts";
export type { HostSession, RouterSettings, SessionPlacement } from "./settings.ts";
export { dropAndTell } from "./store/drop.ts";
export { type Edit, type EditPlan, type Original, planEdit } from "./store/edit.ts";
export type { Exchange, HistoryIndex, HistoryQuery, IndexEntry, QueuedExchange } from "./store/history.ts";
export type {
  ConversationListing,
  CutOffs,
  Inspection,
  MessageHistory,
  MessageSummary,
  PauseTotal,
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
export { chatKey, chatsOf, MAX_POSTS, newPost, type Post, type StoredPost } from "./store/post.ts";
export type { KnownSender, Senders, SentMessage } from "./store/senders.ts";
export type {
  Account,
  AddOptions,
  AddResult,
  Allowance,
  Binding,
  CommandEffects,
  ConversationChange,
  ConversationState,
  ConversationSummary,
  EndPausesOptions,
  Notices,
  Pause,
  Spending,
  Store,
  StoreChange,
  TakeAlongOptions,
  TakeOptions,
  TranscriptEntry,
  TurnEnd,
  Work,
} from "./store/store.ts";
export type { Turn } from "./turn.ts";
export { SLOT_MS, slotAt, windowAt } from "./windows.ts";
export { asCode, fenced, forChat } from "./wording.ts";

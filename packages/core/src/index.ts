export { backoff, LONGEST_TIMER_MS } from "./backoff.ts";
export type {
  AgentFailure,
  AgentRuntime,
  AgentSession,
  Background,
  Checkpoint,
  Models,
  Modes,
  Opening,
  Prompt,
  SessionCopy,
  SessionRequest,
  TurnOutcome,
  TurnResult,
  TurnUpdate,
  Usage,
} from "./contracts/agent-runtime.ts";
export type { Attachment, ChannelEvent, Head, Joined, Origin, Receipt } from "./contracts/event.ts";
export type {
  Claim,
  FolderKey,
  FolderReader,
  FolderStore,
  FolderWriter,
  PartKey,
  StoredFolder,
} from "./contracts/folders.ts";
export type {
  Approval,
  ChannelFeature,
  ChatPost,
  Inquiry,
  InquiryResponse,
  Outcome,
} from "./contracts/inquiry.ts";
export { type Person, type Sender, unlinkedPerson } from "./contracts/person.ts";
export type { Answer, Question } from "./contracts/question.ts";
export { eachRecord, type Records, type RecordsPage } from "./contracts/records.ts";
export type { Delivery, Outbox, PendingReply, PlanStep, Progress, Reply } from "./contracts/reply.ts";
export type { Command, ModelEndpoint, Sandbox, SandboxFile, SandboxProgram } from "./contracts/sandbox.ts";
export type {
  RequestOptions,
  ServerEvents,
  ServerState,
  Servers,
  ServerView,
  Tool,
} from "./contracts/servers.ts";
export {
  type Access,
  type AgentAction,
  type Caller,
  META_KEY,
  type OwnTool,
  type ProxiedCall,
  type ToolCall,
  type ToolTarget,
  type Verdict,
} from "./contracts/tools.ts";
export { isOneToOne, personOf, type Role, type Turn } from "./contracts/turn.ts";
export { HoomanError, hasCode, messageOf } from "./errors.ts";
export { type Form, type FormResult, fillForm } from "./form.ts";
export { RPC_CODE, RpcError, toRpcError } from "./rpc/errors.ts";
export {
  cutJson,
  type ExactNumber,
  isExactNumber,
  isRecord,
  parseExactJson,
  parseJson,
  quoteInexactNumbers,
} from "./rpc/json.ts";
export { listPages } from "./rpc/pages.ts";
export { decodeHeader, encodeHeader, paramHeaders } from "./rpc/param-headers.ts";
export { type Cancellation, type PendingRequest, PendingRequests } from "./rpc/pending-requests.ts";
export { findCredentials, findRequestSecrets, findSecrets, redactSettings } from "./secrets/find.ts";
export { REDACTED } from "./secrets/lookalikes.ts";
export { isSecretName, isSecretSetting } from "./secrets/names.ts";
export { Redactor } from "./secrets/redactor.ts";
export { excerpt } from "./text/excerpt.ts";
export { matchesPattern, matchesTool, serverSlug } from "./text/names.ts";
export { nearestName } from "./text/nearest-name.ts";
export { backticksAround, shellQuote } from "./text/quoting.ts";
export { queryTerms, searchTerms } from "./text/search-terms.ts";
export { ThinkingFilter } from "./text/thinking-filter.ts";
export { describeSearchable, searchTools, TOOL_SEARCH } from "./text/tool-search.ts";
export { formatTime, instantOf, timeZoneName, wallClock, whyNotTimeZone } from "./time-zone.ts";

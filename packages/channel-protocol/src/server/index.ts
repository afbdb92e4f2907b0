export { type AccessOptions, ChatAccess, type ChatUse, isOperator } from "./access.ts";
export { Channel } from "./channel.ts";
export { CHAT_COMMANDS } from "./chat-commands.ts";
export { type ChannelDescription, setupHints } from "./description.ts";
export { type Environment, listVariable, portVariable, readEnvironment, urlVariable } from "./environment.ts";
export { describeError, PermanentError, RetryLater } from "./errors.ts";
export type { Download } from "./files/downloads.ts";
export { downloadAll, readShortText, readUpload, uploadInput, uploadOf } from "./files/transfers.ts";
export { Health } from "./health.ts";
export type { Stdio } from "./host/connection.ts";
export { noteRecent, readRecent } from "./host/recent.ts";
export type { AdmissionOptions, Sender } from "./inbound/admission.ts";
export { Bookmark } from "./inbound/bookmark.ts";
export { type Burst, DELETION_NOTE, markEdit, RecentMessages } from "./inbound/edits.ts";
export type { OutgoingEvent } from "./inbound/events.ts";
export {
  type HttpOptions,
  type HttpRequest,
  type HttpResponse,
  hasValidHmac,
  receiveHttp,
  sameSecret,
  webhookSettings,
} from "./inbound/http.ts";
export type { InboxEntry, InboxOptions } from "./inbound/inbox.ts";
export { MissedFirst } from "./inbound/missed-first.ts";
export { type PollOptions, pollForever } from "./inbound/poll.ts";
export { KeyedMutex } from "./keyed-mutex.ts";
export type { ChannelOptions } from "./options.ts";
export type {
  BlockChat,
  Button,
  Chat,
  Prompt,
  ReplyPart,
  StatusDetails,
  ThreadedRequest,
} from "./outbound/chat.ts";
export { PlatformClock } from "./platform-clock.ts";
export { runProgram, type Serve } from "./program.ts";
export { PRESS_REFUSALS, type Press } from "./prompts/open-requests.ts";
export { retry, retryForever } from "./retry.ts";
export type { Tool, ToolContext } from "./tools.ts";
export { httpFailure, parseBody, shorten } from "./web-api.ts";

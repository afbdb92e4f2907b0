export type { AdmissionOptions, Sender } from "./admission.ts";
export { Bookmark } from "./bookmark.ts";
export { Channel, type ChannelOptions } from "./channel.ts";
export type { Button, Chat, Prompt, ReplyPart } from "./chat.ts";
export type { Stdio } from "./connection.ts";
export { type Environment, listVariable, portVariable, readEnvironment, urlVariable } from "./environment.ts";
export { describeError, PermanentError, RetryLater } from "./errors.ts";
export type { OutgoingEvent } from "./events.ts";
export type { Download } from "./files.ts";
export { Health } from "./health.ts";
export {
  type HttpOptions,
  type HttpRequest,
  type HttpResponse,
  hasValidHmac,
  receiveHttp,
  sameSecret,
} from "./http.ts";
export type { InboxEntry, InboxOptions } from "./inbox.ts";
export { Lines } from "./lines.ts";
export { runProgram, type Serve } from "./program.ts";
export { noteRecent, readRecent } from "./recent.ts";
export { type Press, REBUFFS } from "./requests.ts";
export { persist, retry } from "./retry.ts";
export { splitMarkdown } from "./split-markdown.ts";
export type { Tool, ToolContext } from "./tools.ts";
export { downloadAll, readUpload, uploadInput, uploadOf } from "./transfers.ts";
export { httpFailure, parseBody, shorten } from "./web-api.ts";

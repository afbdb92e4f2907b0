export type { Attachment, ChannelEvent, Origin, Receipt } from "./event.ts";
export { type Form, type FormResult, fillForm } from "./form.ts";
export type { Approval, ChannelFeature, ChatPost, Inquiry, InquiryResponse } from "./inquiry.ts";
export { backticksAround } from "./markdown/fence.ts";
export { matchesPattern, matchesTool, serverSlug } from "./names.ts";
export { nearestName } from "./nearest-name.ts";
export { type PairResult, pairResultSchema } from "./pairing.ts";
export type { Answer, Question } from "./question.ts";
export type { Records } from "./records.ts";
export type { Delivery, Outbox, PendingReply, Progress, Reply } from "./reply.ts";
export { type Path, parsePath, valueAt } from "./value-at.ts";
export { CAPABILITY, MAX_EVENT_BYTES, META_KEY, METHOD } from "./vocabulary.ts";
export type {
  AskParams,
  EventParams,
  PermissionParams,
  ReplyErrorData,
  StatusParams,
} from "./wire-to-host.ts";
export {
  askSchema,
  claudeEventSchema,
  claudePermissionSchema,
  eventSchema,
  pathCapabilitySchema,
  permissionSchema,
  replyCapabilitySchema,
  replyErrorSchema,
  stateGetSchema,
  stateListSchema,
  stateWriteSchema,
  statusSchema,
} from "./wire-to-host.ts";
export type {
  AckParams,
  AskRequestParams,
  Caller,
  Meta,
  Outcome,
  PairParams,
  PermissionRequestParams,
  ProgressParams,
  RejectParams,
  ReplyParams,
  ResolvedParams,
} from "./wire-to-server.ts";
export {
  ackSchema,
  askRequestSchema,
  callerSchema,
  metaSchema,
  pairSchema,
  permissionRequestSchema,
  progressSchema,
  rejectSchema,
  replySchema,
  resolvedSchema,
  stateGetResultSchema,
  stateListResultSchema,
} from "./wire-to-server.ts";

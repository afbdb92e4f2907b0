export {
  type Answer,
  type Approval,
  type Attachment,
  type Caller,
  type ChannelEvent,
  type ChannelFeature,
  type ChatPost,
  type Delivery,
  type Inquiry,
  type InquiryResponse,
  META_KEY,
  type Origin,
  type Outbox,
  type Outcome,
  type PendingReply,
  type Progress,
  type Question,
  type Receipt,
  type Records,
  type Reply,
} from "@hooman/core";
export { type PairResult, pairResultSchema } from "./pairing.ts";
export { statusText } from "./status-text.ts";
export { type Path, parsePath, valueAt } from "./value-at.ts";
export { CAPABILITY, MAX_EVENT_BYTES, METHOD } from "./vocabulary.ts";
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
  Meta,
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

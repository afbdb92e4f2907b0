import {
  CAPABILITY,
  type Path,
  parsePath,
  pathCapabilitySchema,
  replyCapabilitySchema,
  valueAt,
} from "@hooman/channel-protocol";
import type { ChannelFeature, ServerView } from "@hooman/core";
import { type ReplyTool, type ReplyToolSetting, replyToolOf } from "./outbound/reply-tool.ts";

/** The extensions that this host knows, for `capabilities.experimental` of its `initialize` request. */
export const HOST_CAPABILITIES: Readonly<Record<string, object>> = {
  [CAPABILITY.channel]: {},
  [CAPABILITY.permission]: {},
  [CAPABILITY.ask]: {},
  [CAPABILITY.ack]: {},
  [CAPABILITY.reply]: {},
  [CAPABILITY.return]: {},
  [CAPABILITY.status]: {},
  [CAPABILITY.state]: {},
};

/** What one server speaks, worked out once from its handshake. */
export interface Dialect {
  /** The capability under which its events are heard. Absent if it is no channel. */
  readonly channel: typeof CAPABILITY.channel | typeof CAPABILITY.claudeChannel | undefined;
  readonly paths: { readonly user: Path; readonly session: Path; readonly thread: Path };
  readonly approvals: "hooman" | "claude" | undefined;
  readonly questions: boolean;
  readonly acks: boolean;
  readonly returns: boolean;
  /** Calls of its tools say who makes them. */
  readonly caller: boolean;
  /** `request` is the protocol's own way, which also carries files and progress. */
  readonly replies: "request" | "tool" | undefined;
  readonly replyTool: ReplyTool | undefined;
}

export function dialectOf(view: ServerView, setting: ReplyToolSetting | undefined): Dialect {
  const declared = valueAt(view.capabilities, ["experimental"]);
  const has = (capability: string): boolean => Boolean(valueAt(declared, [capability]));
  const pathOf = (field: "user" | "session" | "thread"): Path => {
    const path = pathCapabilitySchema.safeParse(valueAt(declared, [CAPABILITY[field]])).data?.path;
    return parsePath(path ?? "") ?? ["meta", field];
  };
  const ownTool = replyCapabilitySchema.safeParse(valueAt(declared, [CAPABILITY.reply])).data?.tool;
  const replyTool = replyToolOf(view, setting ?? ownTool);
  const declinesCaller = valueAt(declared, [CAPABILITY.channel, "caller"]) === false;
  const claudeApprovals = has(CAPABILITY.claudePermission) ? "claude" : undefined;
  return {
    channel: [CAPABILITY.channel, CAPABILITY.claudeChannel].find(has),
    paths: { user: pathOf("user"), session: pathOf("session"), thread: pathOf("thread") },
    approvals: has(CAPABILITY.permission) ? "hooman" : claudeApprovals,
    questions: has(CAPABILITY.ask),
    acks: has(CAPABILITY.ack),
    returns: has(CAPABILITY.return),
    caller: (has(CAPABILITY.channel) && !declinesCaller) || has(CAPABILITY.caller),
    replies: has(CAPABILITY.reply) ? "request" : replyTool && "tool",
    replyTool,
  };
}

export function hasFeature(
  { approvals, questions, replies, caller }: Dialect,
  feature: ChannelFeature,
): boolean {
  switch (feature) {
    case "approval":
      return approvals !== undefined;
    case "named-approval":
      return approvals === "hooman";
    case "question":
      return questions;
    case "caller":
      return caller;
    case "files":
      return replies === "request";
  }
}

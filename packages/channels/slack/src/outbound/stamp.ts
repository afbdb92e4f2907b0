// Slack may have taken a post whose response was lost. A block's id comes back in the history, and shows that.
import { createHash } from "node:crypto";
import type { ReplyPart } from "@hooman/channel-protocol/server";
import * as z from "zod";
import { ignoreErrors, type SlackApi } from "../api.ts";
import type { Content } from "./rich-text.ts";

/** A host retries a reply for this long. */
const LOOK_BACK_MS = 24 * 60 * 60 * 1000;

const blocksSchema = z.array(z.object({ block_id: z.string().optional() })).default([]);
const history = { messages: z.array(z.object({ ts: z.string(), blocks: blocksSchema })) };

function stampOf({ replyId, index }: ReplyPart): string {
  return `${createHash("sha256").update(replyId).digest("base64url")}/${index}`;
}

export function stamped(content: Content, part: ReplyPart | undefined): Content {
  const [first, ...rest] = content.blocks;
  return part && first ? { ...content, blocks: [{ ...first, block_id: stampOf(part) }, ...rest] } : content;
}

/** The `ts` of the message that is `part`. Where the history cannot be read, there is none. */
export async function findStamped(
  api: SlackApi,
  { channel, thread_ts: ts }: { channel: string; thread_ts?: string },
  part: ReplyPart,
): Promise<string | undefined> {
  const args = { channel, ts, oldest: ((api.clock.now() - LOOK_BACK_MS) / 1000).toFixed(6), limit: 200 };
  const method = ts ? "conversations.replies" : "conversations.history";
  const page = await api.call(method, args, history).catch(ignoreErrors(/./));
  return page?.messages.find(({ blocks }) => blocks[0]?.block_id === stampOf(part))?.ts;
}

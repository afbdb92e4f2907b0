import type { ProgressParams, Records } from "@hooman/channel-protocol";
import { type Block, parseMarkdown, splitBlocks } from "@hooman/channel-protocol/markdown";
import {
  type BlockChat,
  type Prompt,
  RetryLater,
  readUpload,
  retry,
  shorten,
} from "@hooman/channel-protocol/server";
import * as z from "zod";
import { ignoreErrors, type SlackApi } from "../api.ts";
import { respellCommands } from "../commands.ts";
import { addressOf, millisecondsOf } from "../session.ts";
import { DraftBudget } from "./draft-budget.ts";
import { type Content, fits, richText, unstyled } from "./rich-text.ts";
import { findStamped, stamped } from "./stamp.ts";

export const MAX_FILE_BYTES = 100 * 2 ** 20;
/** An edit notifies nobody. After this long the person has turned away, so the answer is posted anew. */
const WATCHED_MS = 60_000;

const DELETE_WITHIN_MS = 10 * 60_000;

type To = Parameters<BlockChat["send"]>[0];

/** The message in which an answer grows. A session has at most one, and it is the last thing we posted there. */
interface Draft {
  readonly replyId: string;
  readonly channel: string;
  readonly ts: string;
}

const draftKey = (to: To): string => `draft/${to.session}`;

/** How to speak on Slack. Drafts are kept in `records`, so that a restart leaves none behind. */
export function slackChat(api: SlackApi, records: () => Records): BlockChat {
  const budget = new DraftBudget();
  const readDraft = async (to: To): Promise<Draft | undefined> =>
    (await records().get(draftKey(to))) as Draft;
  const forgetDraft = (to: To): Promise<void> => records().write({ [draftKey(to)]: null });

  /** Returns nothing if somebody has deleted the message. */
  const edit = ({ channel, ts }: Omit<Draft, "replyId">, content: Content): Promise<unknown> =>
    api.call("chat.update", { channel, ts, ...content }).catch(ignoreErrors(/message_not_found/));

  async function dropDraft(to: To): Promise<void> {
    const draft = await readDraft(to);
    if (!draft) return;
    // A draft that Slack will not delete must not hold up what follows it.
    const remove = (): Promise<unknown> =>
      api.call("chat.delete", { channel: draft.channel, ts: draft.ts }).catch(ignoreErrors(/./));
    await remove().catch((error) => {
      unlessLimited(error);
      // If this fails too, a stale draft stays, which loses nothing.
      retry(remove, AbortSignal.timeout(DELETE_WITHIN_MS)).catch(() => {});
    });
    await forgetDraft(to);
  }

  async function post(to: To, content: Content): Promise<{ channel: string; ts: string }> {
    await dropDraft(to);
    // To unfurl a link Slack would fetch it, and a model can be talked into putting secrets in one.
    const args = { ...addressOf(to), ...content, unfurl_links: false, unfurl_media: false };
    return api.call("chat.postMessage", args, { channel: z.string(), ts: z.string() });
  }

  async function showProgress(progress: ProgressParams, status?: string): Promise<void> {
    const { reply_id: replyId, meta, state } = progress;
    if (state === "queued") return;
    const draft = await readDraft(meta);
    const ours = draft?.replyId === replyId;
    if (state === "done") return ours && progress.last_reply_id !== replyId ? dropDraft(meta) : undefined;
    const content = draftContent(progress, status);
    if (ours) budget.spend();
    if (ours && (await edit(draft, content))) return;
    await records().write({ [draftKey(meta)]: { replyId, ...(await post(meta, content)) } });
  }

  return {
    format: "blocks",
    fits,
    chatOf: (session) => addressOf({ session }).channel,
    intervalMs: () => 1000,
    burst: 3,
    async send(to, written, part) {
      const blocks = part?.kind === "notice" ? respellCommands(written) : written;
      const content = stamped(richText(blocks), part);
      const draft = part?.kind === "answer" ? await readDraft(to) : undefined;
      const watched =
        draft && draft.replyId === part?.replyId && millisecondsOf(draft.ts) > api.clock.now() - WATCHED_MS;
      // While Slack limits edits, the answer is posted instead of waiting.
      if (watched && (await edit(draft, content).catch(ignoreErrors(/./)).catch(unlessLimited)))
        return forgetDraft(to);
      const posted = await post(to, content).catch(ignoreErrors(/^invalid_blocks|blocks_too_long/));
      return posted ?? post(to, stamped(unstyled(blocks), part));
    },
    async holds(to, part) {
      const ts = await findStamped(api, addressOf(to), part);
      // It took the place of its draft, which the next post would otherwise delete.
      if (ts && ts === (await readDraft(to))?.ts) await forgetDraft(to);
      return ts !== undefined;
    },
    async sendFile(to, path) {
      const file = await readUpload(path, MAX_FILE_BYTES);
      await dropDraft(to);
      return api.upload(file, addressOf(to));
    },
    buttons: {
      most: 25,
      show: (to, prompt) => post(to, promptContent(prompt)),
      retire: (_to, shown, blocks) => edit(shown as Draft, richText(blocks)),
    },
    status: {
      queuedOnly: true,
      // It leaves the draft of the running turn where it is.
      post: (to, text) =>
        api.call(
          "chat.postMessage",
          { ...addressOf(to), text, blocks: [contextBlock(text)] },
          { channel: z.string(), ts: z.string() },
        ),
      remove(_to, posted) {
        const { channel, ts } = posted as Draft;
        return api.call("chat.delete", { channel, ts }).catch(ignoreErrors(/./));
      },
    },
    progress: { show: showProgress },
  };
}

function unlessLimited(error: unknown): undefined {
  if (!(error instanceof RetryLater)) throw error;
}

function draftContent({ text = "", activity }: ProgressParams, status: string | undefined): Content {
  const [start] = splitBlocks(parseMarkdown(text), fits);
  const content = start ? richText(start) : { text: "Working…", blocks: [] };
  return {
    ...content,
    blocks: [...content.blocks, contextBlock(status ?? shorten(activity || "Working…", 200))],
  };
}

function contextBlock(text: string): Content["blocks"][number] {
  return { type: "context", elements: [{ type: "plain_text", text }] };
}

function promptContent({ text, buttons }: Prompt<readonly Block[]>): Content {
  const content = richText(text);
  const elements = buttons.map(({ label, data }) => ({
    type: "button" as const,
    action_id: data,
    value: data,
    text: { type: "plain_text" as const, text: shorten(label.trim() || "…", 75) },
  }));
  return { ...content, blocks: [...content.blocks, { type: "actions", elements }] };
}

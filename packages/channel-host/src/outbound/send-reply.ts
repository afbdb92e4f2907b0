import { basename } from "node:path";
import { METHOD, type Meta, type ProgressParams, type ReplyParams, valueAt } from "@hooman/channel-protocol";
import { type Origin, type Progress, type Reply, RPC_CODE, RpcError } from "@hooman/core";
import type { Dialect } from "../dialect.ts";
import type { Link } from "../servers.ts";
import { formatText } from "./formats.ts";
import { argumentsFor, canAddress } from "./reply-tool.ts";

export function metaOf({ source, user, session, thread }: Origin): Meta {
  return { source, user, session, thread };
}

export function progressParams(progress: Progress): ProgressParams {
  const params = {
    reply_id: progress.replyId,
    state: progress.state,
    automated: progress.automated || undefined,
    meta: metaOf(progress.origin),
  };
  switch (progress.state) {
    case "queued":
      return params;
    case "working":
      return {
        ...params,
        text: progress.text,
        activity: progress.activity,
        plan: progress.plan && [...progress.plan],
      };
    case "done":
      return { ...params, failed: progress.failed || undefined, last_reply_id: progress.lastReply?.id };
  }
}

/** Makes single attempts at getting replies to one server, by request or through its reply tool. */
export class ReplySender {
  readonly #link: Link;
  /** A reply tool cannot detect a repeat, so a long reply that failed halfway resumes at the failed part. */
  readonly #partsSent = new Map<string, number>();

  constructor(link: Link) {
    this.#link = link;
  }

  /** Rejects with an error whose `data` may say when to try again, or not to. */
  async send(reply: Reply, { replies, replyTool }: Dialect, signal: AbortSignal): Promise<void> {
    const { id, origin, kind, text, attachments = [] } = reply;
    if (replies === "request") {
      const params: ReplyParams = { reply_id: id, text, kind, meta: metaOf(origin) };
      if (attachments.length > 0) params.attachments = [...attachments];
      await this.#link.request(METHOD.reply, params, signal);
      return;
    }
    if (!replyTool || !canAddress(replyTool, origin)) {
      const advice = 'this chat takes no replies; name a "replyTool" in the server\'s entry';
      throw new RpcError(RPC_CODE.invalidParams, advice, { permanent: true });
    }
    if (replyTool.unlisted) throw new Error("the server has not listed its tools yet");
    const unsent = attachments.map((path) => `\n\n(This channel cannot carry the file ${basename(path)}.)`);
    const parts = formatText(text + unsent.join(""), replyTool.format, replyTool.maxLength);
    let sent = this.#partsSent.get(id) ?? 0;
    for (const part of parts.slice(sent)) {
      const call = { name: replyTool.name, arguments: argumentsFor(replyTool, origin, part) };
      const result = await this.#link.request("tools/call", call, signal);
      if (valueAt(result, ["isError"])) {
        throw new Error(
          `${replyTool.name} failed: ${valueAt(result, ["content", "0", "text"]) ?? "no reason given"}`,
        );
      }
      this.#partsSent.set(id, ++sent);
    }
    this.#partsSent.delete(id);
  }
}

import { basename } from "node:path";
import { hasCode } from "@hooman/core";
import { parseMarkdown, splitBlocks, splitMarkdown } from "../../markdown/index.ts";
import type { Meta } from "../../wire-to-server.ts";
import { describeError, PermanentError } from "../errors.ts";
import type { Host } from "../host/host.ts";
import type { BlockChat, Chat, ChatOf, ReplyPart } from "./chat.ts";
import { Pacer } from "./pacer.ts";

export interface Message {
  /** Markdown, of any length. */
  readonly text: string;
  readonly attachments?: readonly string[];
}

/** Turns a message into calls that a platform accepts: short enough, and not too fast. */
export class ChatWriter {
  /** Its texts are what {@link ChatWriter.split} returns. */
  readonly chat: ChatOf<unknown>;
  readonly #limits: Chat | BlockChat;
  readonly #host: Host;
  readonly #pacer: Pacer;

  constructor(host: Host, chat: Chat | BlockChat) {
    this.chat = chat;
    this.#limits = chat;
    this.#host = host;
    this.#pacer = new Pacer(host.signal);
  }

  chatOf({ session = "" }: Meta): string {
    return this.chat.chatOf?.(session) ?? session;
  }

  paced<T>(to: Meta, call: () => Promise<T>): Promise<T> {
    const chat = this.chatOf(to);
    const pace = { intervalMs: this.chat.intervalMs?.(chat) ?? 0, burst: this.chat.burst ?? 1 };
    return this.#pacer.run(chat, pace, call);
  }

  unlessHeld(to: Meta, call: () => Promise<void>): Promise<void> {
    return this.#pacer.unlessHeld(this.chatOf(to), call);
  }

  /** The messages in which this Markdown reaches the chat, each in the form that the chat takes. */
  split(markdown: string, kind: "plain" | "buttons" = "plain"): unknown[] {
    const chat = this.#limits;
    const own = kind === "buttons" ? chat.buttons : undefined;
    if (chat.format === "blocks") return [...splitBlocks(parseMarkdown(markdown), own?.fits ?? chat.fits)];
    return splitMarkdown(markdown, own?.maxLength ?? chat.maxLength ?? Number.POSITIVE_INFINITY);
  }

  /** The calls that post a message, in order. The same message always gives the same calls. */
  steps(to: Meta, message: Message, reply?: Omit<ReplyPart, "index">): (() => Promise<unknown>)[] {
    const texts = this.split(message.text);
    const paths = message.attachments ?? [];
    const partAt = (index: number): ReplyPart | undefined => reply && { ...reply, index };
    const steps = [
      ...texts.map((text, index) => () => this.paced(to, () => this.chat.send(to, text, partAt(index)))),
      ...paths.map((path, index) => () => this.#sendFile(to, path, partAt(texts.length + index))),
    ];
    if (!this.chat.sendWithFiles || texts.length !== 1 || paths.length === 0) return steps;
    const together = async (): Promise<unknown> => this.chat.sendWithFiles?.(to, texts[0], paths, partAt(0));
    const apart = async (error: unknown): Promise<void> => {
      if (!isUnsendable(error)) throw error;
      for (const step of steps) await step();
    };
    return [() => this.paced(to, together).catch(apart)];
  }

  async say(to: Meta, message: Message): Promise<unknown[]> {
    const results: unknown[] = [];
    for (const step of this.steps(to, message)) results.push(await step());
    return results;
  }

  /** A file that can never be sent is named in the chat, and does not hold up the rest. */
  async #sendFile(to: Meta, path: string, part?: ReplyPart): Promise<unknown> {
    try {
      return await this.paced(to, async () => {
        if (!this.chat.sendFile) throw new PermanentError("This channel does not take files.");
        return this.chat.sendFile(to, path, part);
      });
    } catch (error) {
      if (!isUnsendable(error)) throw error;
      const missing = hasCode(error, "ENOENT");
      const reason = missing ? "It no longer exists." : this.#host.redact(describeError(error));
      const text = `Could not send \`${basename(path).replaceAll("`", "'")}\`. ${reason}`;
      return (await this.say(to, { text }))[0];
    }
  }
}

function isUnsendable(error: unknown): boolean {
  return error instanceof PermanentError || hasCode(error, "ENOENT");
}

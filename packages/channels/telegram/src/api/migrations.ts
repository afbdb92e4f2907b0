import type { Records } from "@hooman/channel-protocol";
import type { Transformer } from "grammy/web";

/**
 * A group gets a new id when it becomes a supergroup. We go on calling it by its first, so that its
 * conversation, its jobs and its place in the allowlist carry on.
 */
export class Migrations {
  readonly #records: () => Records;
  readonly #current = new Map<string, string>();

  constructor(records: () => Records) {
    this.#records = records;
  }

  async load(): Promise<void> {
    for (const [, move] of await this.#records().list("moved/"))
      this.#current.set(...(move as [string, string]));
  }

  async note(from: number | string, to: number | string): Promise<void> {
    await this.#records().write({ [`moved/${from}`]: [String(from), String(to)] });
    this.#current.set(String(from), String(to));
  }

  firstId(chat: number): string {
    return [...this.#current].find(([, current]) => current === String(chat))?.[0] ?? String(chat);
  }

  /** Sends each call to the id that its chat has now, which Telegram may only then make known. */
  readonly follow: Transformer = async (call, method, payload, signal) => {
    const moved = (): typeof payload => {
      const ids = Object.entries(payload ?? {}).filter(([key]) => /^(from_)?chat_id$/.test(key));
      const current = ids.map(([key, id]) => [key, this.#current.get(String(id)) ?? id]);
      return { ...payload, ...Object.fromEntries(current) };
    };
    const response = await call(method, moved(), signal);
    const to = !response.ok && response.parameters?.migrate_to_chat_id;
    // With two chats in the call, there is no telling which one has moved.
    if (!to || !("chat_id" in payload) || "from_chat_id" in payload) return response;
    await this.note(String(payload.chat_id), to);
    return call(method, moved(), signal);
  };
}

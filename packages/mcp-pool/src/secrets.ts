import { findRequestSecrets, findSecrets, parseExactJson, Redactor } from "@hooman/core";
import type { ServerEntry } from "./entry.ts";

/** Tokens are renewed for as long as the daemon runs, so only the latest are remembered. */
const TOKENS_KEPT = 8;

/** Hides one server's secrets. Whatever it says passes through here before it becomes an error or an event. */
export class ServerRedactor {
  readonly #configured: string[];
  #tokens: string[] = [];
  #redactor: Redactor;

  constructor(entry: ServerEntry) {
    const inRequests = "url" in entry ? findRequestSecrets(entry.url, entry.headers) : [];
    this.#configured = [...findSecrets(entry), ...inRequests];
    this.#redactor = new Redactor(this.#configured);
  }

  /** Adds a token that was obtained at run time. */
  learn(token: string | undefined): void {
    if (!token || this.#tokens.includes(token)) return;
    this.#tokens = [token, ...this.#tokens].slice(0, TOKENS_KEPT);
    this.#redactor = new Redactor([...this.#tokens, ...this.#configured]);
  }

  hide(text: string): string {
    return this.#redactor.hide(text);
  }

  /** Hides secrets in every string of a JSON value. */
  hideWithin(value: unknown): unknown {
    if (value === undefined) return undefined;
    const json = JSON.stringify(value);
    const hidden = this.#redactor.hideInJson(json);
    return hidden === json ? value : parseExactJson(hidden);
  }
}

import type { Channel } from "./channel.ts";
import { type HttpRequest, hasValidHmac } from "./inbound/http.ts";

type Fault = { readonly state: "degraded" | "down"; readonly detail: unknown };

/** A channel's status when several things can fail, so that one's recovery does not hide another's fault. */
export class Health {
  /** Who the channel is on its platform, which an `ok` status names. */
  account: string | undefined;
  readonly #channel: Pick<Channel, "status">;
  readonly #faults = new Map<string, Fault>();

  constructor(channel: Pick<Channel, "status">) {
    this.#channel = channel;
  }

  /** `detail` is text or an error. */
  fail(part: string, state: Fault["state"], detail: unknown): void {
    this.#faults.set(part, { state, detail });
    this.#report();
  }

  failing(part: string): boolean {
    return this.#faults.has(part);
  }

  recover(...parts: string[]): void {
    for (const part of parts) this.#faults.delete(part);
    this.#report();
  }

  /** Whether a webhook is signed with `secret`. A wrong signature shows as `advice` until a right one comes. */
  checkSignature(request: HttpRequest, header: string, secret: string, advice: string): boolean {
    const valid = hasValidHmac(secret, request.body, request.headers[header]);
    if (valid) this.recover("signature");
    else this.fail("signature", "degraded", `A webhook had a bad signature. ${advice}`);
    return valid;
  }

  #report(): void {
    const faults = [...this.#faults.values()];
    const worst = faults.find(({ state }) => state === "down") ?? faults.at(-1);
    this.#channel.status(worst?.state ?? "ok", worst ? worst.detail : this.account);
  }
}

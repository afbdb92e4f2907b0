import { CAPABILITY, METHOD } from "../../vocabulary.ts";
import type { StatusParams } from "../../wire-to-host.ts";
import { describeError } from "../errors.ts";
import type { Host } from "./host.ts";

/** The status that a channel reports, or while that is `ok`, a fault that the kit has met itself. */
export class Status {
  readonly #host: Host;
  readonly #faults = new Map<string, string>();
  #own: StatusParams | undefined;
  #sent = "";

  constructor(host: Host) {
    this.#host = host;
  }

  /** What the channel last reported. */
  get own(): StatusParams | undefined {
    return this.#own;
  }

  set(state: StatusParams["state"], detail: unknown): void {
    this.#own = { state, detail: detail === undefined ? undefined : describeError(detail) };
    this.#send();
  }

  fail(work: "download" | "event", detail: string): void {
    this.#faults.set(work, detail);
    this.#send();
  }

  recover(work: "download" | "event"): void {
    if (this.#faults.delete(work)) this.#send();
  }

  #send(): void {
    const host = this.#host;
    const [fault] = this.#faults.values();
    const own = this.#own ?? { state: "ok" };
    const { state, detail } = fault && own.state === "ok" ? { state: "degraded", detail: fault } : own;
    const params = { state, detail: detail && host.redact(detail) };
    const line = [state, params.detail].filter(Boolean).join(": ");
    if (line === this.#sent) return;
    this.#sent = line;
    if (!host.has(CAPABILITY.status)) host.log(`Status: ${line}`);
    else host.connection.notify(METHOD.status, params).catch((error) => host.log(describeError(error)));
  }
}

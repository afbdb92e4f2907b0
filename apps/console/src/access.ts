import { randomBytes, timingSafeEqual } from "node:crypto";

/**
 * Who may use the console. A one-time secret buys a cookie and a key, and the API needs both: a browser sends
 * the cookie to every port of its host, and so also to a server that an agent has started there.
 */
export class Access {
  readonly cookie = token();
  readonly key = token();
  #secret = token();

  get secret(): string {
    return this.#secret;
  }

  /** A secret that is right is replaced by a new one. */
  redeem(secret: string | undefined): boolean {
    if (!matches(secret, this.#secret)) return false;
    this.#secret = token();
    return true;
  }
}

export function matches(given: string | undefined, expected: string): boolean {
  const [a, b] = [Buffer.from(given ?? ""), Buffer.from(expected)];
  return a.length === b.length && timingSafeEqual(a, b);
}

function token(): string {
  return randomBytes(32).toString("base64url");
}

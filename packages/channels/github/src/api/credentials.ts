import { type KeyObject, sign } from "node:crypto";
import { describeError, KeyedMutex, PermanentError } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { Login } from "../settings.ts";
import type { Connection } from "./connection.ts";
import { timeSchema } from "./resources.ts";

const RENEW_BEFORE_MS = 5 * 60_000;

const tokenSchema = z.object({ token: z.string(), expires_at: timeSchema });

export interface Credentials {
  /** The login that our comments have. An app's ends in `[bot]`. */
  identify(): Promise<string>;
  tokenFor(repo: string): Promise<string>;
  /** After a failure that a new token may mend. */
  discard?(repo: string): void;
}

export function credentialsOf(login: Login, connection: Connection): Credentials {
  if ("app" in login) return new AppCredentials(login.app, login.key, connection);
  return {
    async identify() {
      const response = await connection.request("user", login);
      return z.object({ login: z.string() }).parse(await response.json()).login;
    },
    tokenFor: async () => login.token,
  };
}

/** An app's key buys tokens that last an hour. Each of ours is good for one repository. */
class AppCredentials implements Credentials {
  readonly #app: string;
  readonly #key: KeyObject;
  readonly #connection: Connection;
  readonly #tokens = new Map<string, z.output<typeof tokenSchema>>();
  readonly #renewals = new KeyedMutex();

  constructor(app: string, key: KeyObject, connection: Connection) {
    this.#app = app;
    this.#key = key;
    this.#connection = connection;
  }

  async identify(): Promise<string> {
    return `${(await this.#call("app", z.object({ slug: z.string() }))).slug}[bot]`;
  }

  tokenFor(repo: string): Promise<string> {
    return this.#renewals.run(repo, async () => {
      const known = this.#tokens.get(repo);
      if (known && known.expires_at - this.#connection.clock.now() > RENEW_BEFORE_MS) return known.token;
      const fresh = await this.#buy(repo).catch((error) => {
        if (!(error instanceof PermanentError)) throw error;
        // Messages and replies wait for the fix.
        throw new Error(`The app has no access to ${repo}. Install it there. ${describeError(error)}`);
      });
      this.#tokens.set(repo, fresh);
      return fresh.token;
    });
  }

  discard(repo: string): void {
    this.#tokens.delete(repo);
  }

  async #buy(repo: string): Promise<z.output<typeof tokenSchema>> {
    const { id } = await this.#call(`repos/${repo}/installation`, z.object({ id: z.number() }));
    const only = { repositories: repo.split("/").slice(1) };
    return this.#call(`app/installations/${id}/access_tokens`, tokenSchema, only);
  }

  async #call<T>(path: string, schema: z.ZodType<T>, body?: object): Promise<T> {
    const call = { token: this.#jwt(), method: body && ("POST" as const), body };
    return schema.parse(await (await this.#connection.request(path, call)).json());
  }

  /** GitHub refuses one that begins in its future, or ends more than ten minutes into it. */
  #jwt(): string {
    const now = Math.floor(this.#connection.clock.now() / 1000);
    const signed = [
      { alg: "RS256", typ: "JWT" },
      { iat: now - 60, exp: now + 480, iss: this.#app },
    ]
      .map((part) => Buffer.from(JSON.stringify(part)).toString("base64url"))
      .join(".");
    return `${signed}.${sign("sha256", Buffer.from(signed), this.#key).toString("base64url")}`;
  }
}

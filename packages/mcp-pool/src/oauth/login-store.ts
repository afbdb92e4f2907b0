import { mkdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isRecord, shellQuote } from "@hooman/core";
import type {
  AuthorizationServerMetadata,
  OAuthClientInformationMixed,
  OAuthTokens,
} from "@modelcontextprotocol/client";
import { fileStem, type RemoteEntry } from "../entry.ts";
import { readPrivate, writePrivate } from "../private-file.ts";

/** Longer than any refresh may take, so a lock that is held longer was left by a process that died. */
const STALE_LOCK_MS = 45_000;

/** The tokens, and all that is needed to renew them without asking the server where to send them. */
export interface Login {
  tokens: OAuthTokens;
  /** When a person logged in, and when the tokens were last renewed. Milliseconds since 1970. */
  loggedInAt: number;
  renewedAt: number;
  client: OAuthClientInformationMixed;
  authorizationServerUrl: string;
  metadata?: AuthorizationServerMetadata;
  resource?: string;
}

/** What the server's last `WWW-Authenticate` header asked for, which the next login requests. */
export interface Challenge {
  scope?: string;
  resourceMetadataUrl?: string;
}

/** A remote server, and the `stateDirectory` of the pool that will use the login. */
export interface LoginTarget {
  name: string;
  entry: RemoteEntry;
  stateDirectory: string;
}

/** What to do for a login, in words that can follow "must". */
export function loginAdvice(name: string, { oauth }: RemoteEntry): string {
  return oauth?.per === "user"
    ? `send \`/login ${name}\` in a private chat`
    : `run \`hooman mcp auth ${shellQuote(name)}\``;
}

/** One server's login on disk. The daemon and the commands that log in and out share it. */
export class LoginStore {
  readonly #path: string;

  constructor({ name, entry, stateDirectory }: LoginTarget) {
    this.#path = join(stateDirectory, "logins", `${fileStem(name, entry)}.json`);
  }

  read(): Login | undefined {
    const saved = readPrivate(this.#path);
    const isLogin =
      isRecord(saved) && isRecord(saved.tokens) && typeof saved.tokens.access_token === "string";
    return isLogin ? (saved as unknown as Login) : undefined;
  }

  /** Synced, because a rotating refresh token is the only copy. */
  write(login: Login): void {
    writePrivate(this.#path, login, { flush: true });
  }

  erase(): void {
    rmSync(this.#path, { force: true });
  }

  get challenge(): Challenge {
    return readPrivate(`${this.#path}.demand`) ?? {};
  }

  set challenge(challenge: Challenge) {
    writePrivate(`${this.#path}.demand`, challenge);
  }

  /** Runs `work` while no other process changes the login. Spending a refresh token twice can revoke it. */
  async exclusively<T>(work: () => Promise<T> | T): Promise<T> {
    const lock = `${this.#path}.lock`;
    mkdirSync(dirname(lock), { recursive: true, mode: 0o700 });
    let holder = { mark: Number.NaN, seenAt: 0 };
    // With `recursive`, mkdir returns undefined when the directory was there already.
    while (mkdirSync(lock, { recursive: true }) === undefined) {
      // The lock's time only tells holders apart. By the wall clock, a sleep or a jump would make it look stale.
      const mark = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Number.NaN;
      if (mark !== holder.mark) holder = { mark, seenAt: performance.now() };
      if (performance.now() - holder.seenAt > STALE_LOCK_MS) rmSync(lock, { recursive: true, force: true });
      else await sleep(25);
    }
    try {
      return await work();
    } finally {
      rmSync(lock, { recursive: true, force: true });
    }
  }

  /** Calls `onLogin` while there is a login other than the one made at `loggedInAt`, until the returned function is called. */
  watch(loggedInAt: number | undefined, intervalMs: number, onLogin: () => void): () => void {
    const timer = setInterval(() => {
      const login = this.read();
      if (login && login.loggedInAt !== loggedInAt) onLogin();
    }, intervalMs);
    return () => clearInterval(timer);
  }
}

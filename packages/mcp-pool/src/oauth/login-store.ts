import { mkdirSync, rmSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { isRecord } from "@hooman/core";
import type {
  AuthorizationServerMetadata,
  OAuthClientInformationMixed,
  OAuthTokens,
} from "@modelcontextprotocol/client";
import { fileStem, type RemoteEntry } from "../entry.ts";
import { readPrivate, writePrivate } from "../private-file.ts";

/** Longer than any refresh may take, so an older lock was left by a process that died. */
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
    // With `recursive`, mkdir returns undefined when the directory was there already.
    while (mkdirSync(lock, { recursive: true }) === undefined) {
      const since = statSync(lock, { throwIfNoEntry: false })?.mtimeMs ?? Date.now();
      if (Math.abs(Date.now() - since) > STALE_LOCK_MS) rmSync(lock, { recursive: true, force: true });
      else await sleep(25);
    }
    try {
      return await work();
    } finally {
      rmSync(lock, { recursive: true, force: true });
    }
  }

  /** Calls `onLogin` while there is a login newer than `since`, until the returned function is called. */
  watch(since: number, intervalMs: number, onLogin: () => void): () => void {
    const timer = setInterval(() => {
      if ((this.read()?.loggedInAt ?? 0) >= since) onLogin();
    }, intervalMs);
    return () => clearInterval(timer);
  }
}

import { join } from "node:path";
import { isRecord, shellQuote } from "@hooman/core";
import type {
  AuthorizationServerMetadata,
  OAuthClientInformationMixed,
  OAuthDiscoveryState,
  OAuthTokens,
} from "@modelcontextprotocol/client";
import { fileStem, type RemoteEntry } from "../entry.ts";
import { FileVault, folderOf, type LoginVault, personalLoginFiles } from "./vault.ts";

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

/** A login that waits for the person's browser, with all that any process needs to finish it. */
export interface OpenLogin {
  readonly user?: string;
  readonly state: string;
  /** The page to send them to. */
  readonly url: string;
  readonly redirectUrl: string;
  readonly expiresAt: number;
  readonly challenge: Challenge;
  readonly progress: {
    client?: OAuthClientInformationMixed;
    discovery?: OAuthDiscoveryState;
    resource?: string;
    verifier?: string;
  };
}

/** A remote server, and the `stateDirectory` of the pool that will use the login. */
export interface LoginTarget {
  name: string;
  entry: RemoteEntry;
  stateDirectory: string;
  /** Whose own login it is. Without one, it is everybody's. */
  user?: string;
  /** As the pool was given. */
  personalLogins?: LoginVault;
}

/** What to do for a login, in words that can follow "must". */
export function loginAdvice(name: string, { oauth }: RemoteEntry): string {
  return oauth?.per === "user"
    ? `send \`/login ${name}\` in a private chat`
    : `run \`hooman mcp auth ${shellQuote(name)}\``;
}

/** What a vault holds for one server: the login, and what goes with it. */
export function namesOf({
  name,
  entry,
}: LoginTarget): Record<"login" | "challenge" | "open" | "tools", string> {
  const login = `${fileStem(name, entry)}.json`;
  return { login, challenge: `${login}.demand`, open: `${login}.open`, tools: `${login}.tools` };
}

/** One login to one server. The daemons and the commands that log in and out share it. */
export class LoginStore {
  readonly #vault: LoginVault;
  readonly #folder: string;
  readonly #names: ReturnType<typeof namesOf>;

  constructor(target: LoginTarget) {
    const { user, stateDirectory, personalLogins = personalLoginFiles(stateDirectory) } = target;
    this.#vault = user === undefined ? new FileVault(join(stateDirectory, "logins")) : personalLogins;
    this.#folder = user === undefined ? "" : folderOf(user);
    this.#names = namesOf(target);
  }

  async read(): Promise<Login | undefined> {
    const saved = await this.#vault.read(this.#folder, this.#names.login);
    const isLogin =
      isRecord(saved) && isRecord(saved.tokens) && typeof saved.tokens.access_token === "string";
    return isLogin ? (saved as unknown as Login) : undefined;
  }

  write(login: Login | undefined): Promise<void> {
    return this.#vault.write(this.#folder, this.#names.login, login);
  }

  async readChallenge(): Promise<Challenge> {
    return (await this.#vault.read(this.#folder, this.#names.challenge)) ?? {};
  }

  writeChallenge(challenge: Challenge): Promise<void> {
    return this.#vault.write(this.#folder, this.#names.challenge, challenge);
  }

  async readOpen(): Promise<OpenLogin | undefined> {
    const open = (await this.#vault.read(this.#folder, this.#names.open)) as OpenLogin | undefined;
    return open && open.expiresAt > Date.now() ? open : undefined;
  }

  writeOpen(open: OpenLogin | undefined): Promise<void> {
    return this.#vault.write(this.#folder, this.#names.open, open);
  }

  /** Forgets the login, and all that goes with it. Returns whether there were tokens. */
  erase(): Promise<boolean> {
    return this.exclusively(async () => {
      const wasLoggedIn = (await this.read()) !== undefined;
      for (const name of Object.values(this.#names)) await this.#vault.write(this.#folder, name, undefined);
      return wasLoggedIn;
    });
  }

  /** Runs `work` while no other process changes the login. Spending a refresh token twice can revoke it. */
  exclusively<T>(work: () => Promise<T>): Promise<T> {
    return this.#vault.exclusively(this.#folder, this.#names.login, work);
  }

  /** Tells this login from a later one. Whoever needs the tokens hears of a vault that fails. */
  async loggedInAt(): Promise<number | undefined> {
    return (await this.read().catch(() => undefined))?.loggedInAt;
  }

  /** Calls `onLogin` while there is a login other than the one made at `loggedInAt`, until the returned function is called. */
  watch(loggedInAt: number | undefined, intervalMs: number, onLogin: () => void): () => void {
    const timer = setInterval(async () => {
      if (((await this.loggedInAt()) ?? loggedInAt) !== loggedInAt) onLogin();
    }, intervalMs);
    return () => clearInterval(timer);
  }
}

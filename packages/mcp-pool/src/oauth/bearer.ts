import { messageOf } from "@hooman/core";
import {
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type FetchLike,
  OAuthError,
  refreshAuthorization,
} from "@modelcontextprotocol/client";
import { ConnectionError } from "../errors.ts";
import type { ServerRedactor } from "../secrets.ts";
import { type Login, LoginStore, type LoginTarget, loginAdvice } from "./login-store.ts";

const REFRESH_MS = 30_000;
/** The refusals that no retry can cure (RFC 6749, section 5.2). After any other, the login is kept. */
const FINAL = new Set(["invalid_grant", "invalid_client", "unauthorized_client", "unsupported_grant_type"]);

/** Sends requests with the stored token, renewing it once however many requests find it expired. */
export class Bearer {
  readonly #advice: string;
  readonly #isPersonal: boolean;
  readonly #store: LoginStore;
  readonly #fetch: FetchLike;
  readonly #secrets: ServerRedactor;
  #renewal: Promise<Login | undefined> | undefined;

  constructor(target: LoginTarget, fetch: FetchLike, secrets: ServerRedactor) {
    const { name, entry } = target;
    // A wrong API key is refused in the same way as a missing login.
    const orElse = Object.keys(entry.headers ?? {}).length > 0 ? ', or check its "headers"' : "";
    this.#advice = loginAdvice(name, entry) + orElse;
    this.#isPersonal = target.user !== undefined;
    this.#store = new LoginStore(target);
    this.#fetch = fetch;
    this.#secrets = secrets;
  }

  async fetch(url: string | URL, init?: RequestInit): Promise<Response> {
    // Read each time, so that a login or a logout in another process takes effect at once.
    let login = await this.#store.read();
    const isRenewed = login !== undefined && isExpired(login);
    if (login && isRenewed) login = await this.#renew(login);
    let response = await this.#send(url, init, login);
    if (response.status === 401 && login?.tokens.refresh_token && !isRenewed) {
      await response.body?.cancel();
      login = await this.#renew(login);
      response = await this.#send(url, init, login);
    }
    if (response.status !== 401 && response.status !== 403) return response;

    const { scope, resourceMetadataUrl, error } = extractWWWAuthenticateParams(response);
    if (response.status === 403 && error !== "insufficient_scope") return response;
    await response.body?.cancel();
    const earlier = await this.#store.readChallenge();
    const wanted = scope && computeScopeUnion(earlier.scope, login?.tokens.scope, scope);
    // The last request of a user who has logged out must leave nothing of theirs behind.
    if (login || !this.#isPersonal)
      await this.#store.writeChallenge({ scope: wanted, resourceMetadataUrl: resourceMetadataUrl?.href });
    const need = response.status === 401 ? "a login" : "a login with more permissions";
    throw new ConnectionError(`needs ${need}: ${this.#advice}`, "login");
  }

  /** Resolves when no renewal is under way. Cutting one off would lose a token that rotates. */
  async settled(): Promise<void> {
    await Promise.allSettled([this.#renewal]);
  }

  #send(url: string | URL, init: RequestInit | undefined, login: Login | undefined): Promise<Response> {
    const headers = new Headers(init?.headers);
    this.#secrets.learn(login?.tokens.access_token);
    if (login) headers.set("authorization", `Bearer ${login.tokens.access_token}`);
    return this.#fetch(url, { ...init, headers });
  }

  #renew(expired: Login): Promise<Login | undefined> {
    this.#renewal ??= this.#store
      .exclusively(() => this.#refresh(expired))
      .finally(() => {
        this.#renewal = undefined;
      });
    return this.#renewal;
  }

  async #refresh(expired: Login): Promise<Login | undefined> {
    const login = await this.#store.read();
    const refreshToken = login?.tokens.refresh_token;
    // A slower request, or another process, may find the work already done.
    if (!login || !refreshToken || login.renewedAt !== expired.renewedAt) return login;
    this.#secrets.learn(refreshToken);
    this.#secrets.learn(login.client.client_secret);
    const signal = AbortSignal.timeout(REFRESH_MS);
    try {
      const tokens = await refreshAuthorization(login.authorizationServerUrl, {
        metadata: login.metadata,
        clientInformation: login.client,
        resource: login.resource,
        refreshToken,
        fetchFn: (url, init) => this.#fetch(url, { ...init, signal }),
      });
      const renewed = { ...login, tokens: { scope: login.tokens.scope, ...tokens }, renewedAt: Date.now() };
      await this.#store.write(renewed);
      return renewed;
    } catch (error) {
      if (!(error instanceof OAuthError && FINAL.has(error.code))) {
        throw new ConnectionError(`could not renew its login: ${messageOf(error)}`);
      }
      await this.#store.write(undefined);
      return undefined;
    }
  }
}

function isExpired({ tokens, renewedAt }: Login): boolean {
  return Boolean(
    tokens.refresh_token && tokens.expires_in && Date.now() > renewedAt + tokens.expires_in * 1000,
  );
}

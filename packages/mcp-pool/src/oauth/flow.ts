// The OAuth authorization code flow, in two steps with only JSON between them.
import { messageOf } from "@hooman/core";
import {
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type FetchLike,
  type OAuthClientProvider,
} from "@modelcontextprotocol/client";
import { ConnectionError } from "../errors.ts";
import type { PoolOptions } from "../options.ts";
import { ServerRedactor } from "../secrets.ts";
import { endpointOf, type Network, openNetwork } from "../transports/network.ts";
import { type Challenge, LoginStore, type LoginTarget, type OpenLogin } from "./login-store.ts";

const REQUEST_MS = 30_000;
const PATIENCE_MS = 10 * 60_000;

export interface FlowOptions extends LoginTarget, Pick<PoolOptions, "env"> {
  signal?: AbortSignal;
}

/** One process's part in a login. It starts with no tokens, so an old login survives a failed new one. */
export class Flow {
  readonly store: LoginStore;
  readonly #options: FlowOptions;
  readonly #secrets: ServerRedactor;
  readonly #network: Network;

  /** What `work` throws is cleared of secrets. */
  static async run<T>(options: FlowOptions, work: (flow: Flow) => Promise<T>): Promise<T> {
    const flow = new Flow(options);
    try {
      return await work(flow);
    } catch (error) {
      // The cause is left off on purpose: it has not been cleared.
      throw new Error(flow.#secrets.hide(`Could not log in to "${options.name}": ${explain(error)}`));
    } finally {
      await flow.#network.close();
    }
  }

  private constructor(options: FlowOptions) {
    this.store = new LoginStore(options);
    this.#options = options;
    this.#secrets = new ServerRedactor(options.entry);
    this.#network = openNetwork(options.env);
  }

  /** Finds the authorization server, and registers with it. Nobody must be able to guess `state`. */
  async begin(state: string, redirectUrl: string): Promise<OpenLogin> {
    const { entry, user } = this.#options;
    const { url, headers } = endpointOf(entry);
    if (headers.has("authorization"))
      throw new Error('its "headers" or "url" already hold credentials; remove them first');
    const [now, earlier] = [
      await fetchChallenge(url, headers, this.#fetch),
      await this.store.readChallenge(),
    ];
    const challenge = {
      scope: computeScopeUnion(...(entry.oauth?.scopes ?? [now.scope, earlier.scope])),
      resourceMetadataUrl: now.resourceMetadataUrl ?? earlier.resourceMetadataUrl,
    };
    const open = { user, state, redirectUrl, challenge, progress: {}, url: "" };
    await this.#authorize(open);
    return { ...open, expiresAt: Date.now() + PATIENCE_MS };
  }

  /** Trades the redirect's code for tokens, and stores them. The caller holds the store's lock. */
  async finish(open: OpenLogin, redirect: URLSearchParams): Promise<void> {
    const authorizationCode = redirect.get("code");
    if (!authorizationCode)
      throw new Error(`it was refused (${redirect.get("error_description") ?? redirect.get("error")})`);
    this.#secrets.learn(authorizationCode);
    this.#secrets.learn(open.progress.client?.client_secret);
    await this.#authorize({ ...open }, { authorizationCode, iss: redirect.get("iss") ?? undefined });
  }

  readonly #fetch: FetchLike = (url, init) => {
    const signals = [this.#options.signal ?? [], AbortSignal.timeout(REQUEST_MS)].flat();
    return this.#network.fetch(url, { ...init, signal: AbortSignal.any(signals) });
  };

  async #authorize(open: Draft, answer?: { authorizationCode: string; iss?: string }): Promise<void> {
    const { scope, resourceMetadataUrl } = open.challenge;
    await auth(this.#provider(open), {
      serverUrl: endpointOf(this.#options.entry).url,
      scope,
      resourceMetadataUrl: resourceMetadataUrl ? new URL(resourceMetadataUrl) : undefined,
      fetchFn: this.#fetch,
      ...answer,
    });
  }

  /** Keeps in `open` what the SDK learns. */
  #provider(open: Draft): OAuthClientProvider {
    const { clientId, clientSecret, clientMetadataUrl } = this.#options.entry.oauth ?? {};
    const { redirectUrl, state, progress } = open;
    if (clientId) progress.client ??= { client_id: clientId, client_secret: clientSecret };
    return {
      redirectUrl,
      clientMetadataUrl,
      clientMetadata: {
        client_name: "Hooman",
        redirect_uris: [redirectUrl],
        grant_types: ["authorization_code", "refresh_token"],
        response_types: ["code"],
        token_endpoint_auth_method: "none",
      },
      sdkLogger: {},
      state: () => state,
      tokens: () => undefined,
      clientInformation: () => progress.client,
      codeVerifier: () => progress.verifier ?? "",
      discoveryState: () => progress.discovery,
      saveClientInformation: (client) => {
        progress.client = client;
        this.#secrets.learn(client.client_secret);
      },
      saveCodeVerifier: (verifier) => void Object.assign(progress, { verifier }),
      saveDiscoveryState: (discovery) => void Object.assign(progress, { discovery }),
      saveResourceUrl: (resource) => void Object.assign(progress, { resource }),
      redirectToAuthorization(url): void {
        // The server chose this address, and it is about to be handed to the desktop.
        if (!/^https?:$/.test(url.protocol)) throw new Error("its login page is not a web address");
        open.url = url.href;
      },
      saveTokens: async (tokens) => {
        const { client, discovery, resource } = progress;
        if (!client || !discovery) throw new Error("tokens arrived before the client was known");
        const { authorizationServerUrl, authorizationServerMetadata: metadata } = discovery;
        const now = Date.now();
        await this.store.write({
          tokens,
          loggedInAt: now,
          renewedAt: now,
          client,
          authorizationServerUrl,
          metadata,
          resource,
        });
      },
    };
  }
}

type Draft = Omit<OpenLogin, "url" | "expiresAt"> & { url: string };

/** A request without a token, for the challenge that says where to log in and for which scopes. */
async function fetchChallenge(url: URL, configured: Headers, fetchFn: FetchLike): Promise<Challenge> {
  const headers = new Headers(configured);
  headers.set("content-type", "application/json");
  headers.set("accept", "application/json, text/event-stream");
  const body = JSON.stringify({ jsonrpc: "2.0", id: 0, method: "tools/list" });
  const response = await fetchFn(url, { method: "POST", headers, body, redirect: "manual" });
  await response.body?.cancel();
  const { scope, resourceMetadataUrl } = extractWWWAuthenticateParams(response);
  return { scope, resourceMetadataUrl: resourceMetadataUrl?.href };
}

function explain(error: unknown): string {
  const message = messageOf(error);
  if (error instanceof ConnectionError && ["closed", "unreachable"].includes(error.kind))
    return `it ${message}`;
  if (!/registration/i.test(message)) return message;
  return `it did not let Hooman register as a client. If it uses OAuth, register one yourself and set "oauth.clientId" (${message.slice(0, 200)})`;
}

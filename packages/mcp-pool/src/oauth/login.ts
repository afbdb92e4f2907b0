import { randomUUID } from "node:crypto";
import { messageOf } from "@hooman/core";
import {
  auth,
  computeScopeUnion,
  extractWWWAuthenticateParams,
  type FetchLike,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
} from "@modelcontextprotocol/client";
import { ConnectionError } from "../errors.ts";
import type { PoolOptions } from "../options.ts";
import { ServerRedactor } from "../secrets.ts";
import { endpointOf, openNetwork } from "../transports/network.ts";
import { untilAborted } from "../until-aborted.ts";
import { type Callback, listenForCallback } from "./callback.ts";
import { type Challenge, type Login, LoginStore, type LoginTarget } from "./login-store.ts";

const REQUEST_MS = 30_000;

export interface LoginOptions extends LoginTarget, Pick<PoolOptions, "env"> {
  /**
   * Sends the person to `url`. Where their browser cannot reach this machine, hand `accept` the address that it
   * ended on; it returns whether that address belongs to this login.
   */
  visit(url: URL, accept: (address: string) => boolean): void | Promise<void>;
  signal?: AbortSignal;
  /** The OAuth `state`, which nobody must be able to guess. By default it is random. */
  state?: string;
  /** The person can paste the address, so the login goes on even if `callbackPort` is taken by another's. */
  pastes?: boolean;
}

/** Runs the OAuth authorization code flow and stores the tokens. A running pool picks them up by itself. */
export async function logIn(options: LoginOptions): Promise<void> {
  const { name, entry, state = randomUUID(), signal = new AbortController().signal } = options;
  const store = new LoginStore(options);
  const secrets = new ServerRedactor(entry);
  const network = openNetwork(options.env);
  const fetchFn: FetchLike = (url, init) =>
    network.fetch(url, { ...init, signal: AbortSignal.any([signal, AbortSignal.timeout(REQUEST_MS)]) });
  let callback: Callback | undefined;
  try {
    const { url, headers } = endpointOf(entry);
    if (headers.has("authorization"))
      throw new Error('its "headers" or "url" already hold credentials; remove them first');
    const [now, earlier] = [await fetchChallenge(url, headers, fetchFn), store.challenge];
    const metadataUrl = now.resourceMetadataUrl ?? earlier.resourceMetadataUrl;
    const flow = {
      serverUrl: url,
      scope: computeScopeUnion(...(entry.oauth?.scopes ?? [now.scope, earlier.scope])),
      resourceMetadataUrl: metadataUrl ? new URL(metadataUrl) : undefined,
      fetchFn,
    };
    callback = await listenForCallback(state, entry.oauth?.callbackPort, options.pastes);
    const provider = provide(options, callback, state, secrets, (login) =>
      store.exclusively(() => store.write(login)),
    );
    await auth(provider, flow);
    const answer = await untilAborted(callback.received, signal);
    if (!answer) throw new Error("it was not finished in time");
    const authorizationCode = answer.get("code");
    if (!authorizationCode)
      throw new Error(`it was refused (${answer.get("error_description") ?? answer.get("error")})`);
    secrets.learn(authorizationCode);
    await auth(provider, { ...flow, authorizationCode, iss: answer.get("iss") ?? undefined });
  } catch (error) {
    // The cause is left off on purpose: it has not been cleared of secrets.
    throw new Error(secrets.hide(`Could not log in to "${name}": ${explain(error)}`));
  } finally {
    callback?.close();
    await network.close();
  }
}

/** Forgets a server's tokens. Returns whether there were any. */
export async function logOut(target: LoginTarget): Promise<boolean> {
  const store = new LoginStore(target);
  return store.exclusively(() => {
    const wasLoggedIn = store.read() !== undefined;
    store.erase();
    store.challenge = {};
    return wasLoggedIn;
  });
}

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

/** The state of one run of the SDK's flow. It starts with no tokens, so an old login survives a failed new one. */
function provide(
  { entry: { oauth = {} }, visit }: LoginOptions,
  callback: Callback,
  state: string,
  secrets: ServerRedactor,
  save: (login: Login) => Promise<void>,
): OAuthClientProvider {
  const { clientId, clientSecret, clientMetadataUrl } = oauth;
  let client: Login["client"] | undefined = clientId
    ? { client_id: clientId, client_secret: clientSecret }
    : undefined;
  let discovery: OAuthDiscoveryState | undefined;
  let resource: string | undefined;
  let verifier = "";
  return {
    redirectUrl: callback.url,
    clientMetadataUrl,
    clientMetadata: {
      client_name: "Hooman",
      redirect_uris: [callback.url],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    sdkLogger: {},
    state: () => state,
    tokens: () => undefined,
    clientInformation: () => client,
    codeVerifier: () => verifier,
    discoveryState: () => discovery,
    saveClientInformation(value): void {
      client = value;
      secrets.learn(value.client_secret);
    },
    saveCodeVerifier(value): void {
      verifier = value;
    },
    saveDiscoveryState(value): void {
      discovery = value;
    },
    saveResourceUrl(value): void {
      resource = value;
    },
    async redirectToAuthorization(url): Promise<void> {
      // The server chose this address, and it is about to be handed to the desktop.
      if (!/^https?:$/.test(url.protocol)) throw new Error("its login page is not a web address");
      await visit(url, callback.accept);
    },
    async saveTokens(tokens): Promise<void> {
      if (!client || !discovery) throw new Error("tokens arrived before the client was known");
      const { authorizationServerUrl, authorizationServerMetadata: metadata } = discovery;
      const now = Date.now();
      await save({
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

function explain(error: unknown): string {
  const message = messageOf(error);
  if (error instanceof ConnectionError && ["closed", "unreachable"].includes(error.kind))
    return `it ${message}`;
  if (!/registration/i.test(message)) return message;
  return `it did not let Hooman register as a client. If it uses OAuth, register one yourself and set "oauth.clientId" (${message.slice(0, 200)})`;
}

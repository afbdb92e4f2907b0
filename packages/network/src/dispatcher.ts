import { type Socket, setDefaultAutoSelectFamilyAttemptTimeout } from "node:net";
import type { Agent, buildConnector } from "undici";
import { type Destination, type Environment, hasProxy, proxyFor } from "./proxy-variables.ts";
import { ATTEMPT_MS, CONNECT_MS, openTunnel, withoutBrackets } from "./tunnel.ts";

/**
 * Connections for `fetch` or a WebSocket, as their `dispatcher`, that follow the proxy variables of `env`.
 * Given `open`, that makes every connection instead, and only TLS is added.
 */
export async function createDispatcher(
  env: Environment,
  options: Agent.Options = {},
  open?: (destination: Destination) => Promise<Socket>,
): Promise<Agent> {
  const undici = await loadUndici();
  const connect = undici.buildConnector({ timeout: CONNECT_MS, autoSelectFamilyAttemptTimeout: ATTEMPT_MS });

  async function route(target: buildConnector.Options, done: buildConnector.Callback): Promise<void> {
    const secure = target.protocol === "https:";
    const port = Number(target.port) || (secure ? 443 : 80);
    const destination = { host: withoutBrackets(target.hostname), port, secure };
    const proxy = proxyFor(destination, env);
    const httpSocket = await (open ? open(destination) : proxy && openTunnel(proxy, destination));
    if (httpSocket && !secure) done(null, httpSocket);
    else connect({ ...target, httpSocket }, done);
  }

  return new undici.Agent({
    ...options,
    connect: (target, done) => void route(target, done).catch((error) => done(error, null)),
  });
}

/** The variables that `fetch` follows now. While they stay the same, it keeps its open connections. */
let applied: string | undefined;

/**
 * Makes this whole process bear a slow link, and its `fetch` follow the proxy variables of `env`.
 * It is for programs, not for libraries. Without a proxy it loads nothing.
 */
export async function configureNetwork(env: Environment): Promise<void> {
  setDefaultAutoSelectFamilyAttemptTimeout(ATTEMPT_MS);
  const variables = Object.entries(env)
    .filter(([name]) => /_proxy$/i.test(name))
    .join();
  if (variables === applied || !(applied || hasProxy(env))) return;
  (await loadUndici()).setGlobalDispatcher(await createDispatcher(env));
  applied = variables;
}

/** In a bundle, a CommonJS package that is imported late has only its default export. */
async function loadUndici(): Promise<typeof import("undici").default> {
  return (await import("undici")).default;
}

import { isRecord, RpcError } from "@hooman/subprocess/json";
import type { CatalogueView } from "./catalogue.ts";
import type { Exchange } from "./exchange.ts";
import { ERROR, type Params, textParam } from "./json-rpc.ts";
import type { Listeners } from "./listeners.ts";
import type { Offerings } from "./offerings.ts";
import { checkRevision, META, negotiate, STATELESS_REVISION } from "./revisions.ts";
import type { Caller, Session } from "./session.ts";
import type { Subscriptions } from "./subscriptions.ts";
import { callTool } from "./tool-call.ts";
import { LOG_LEVELS, type Upstream } from "./upstream.ts";

export interface MethodParts {
  readonly serverInfo: { readonly name: string; readonly version: string };
  readonly hasOwnResources: boolean;
  readonly upstream: Upstream;
  readonly offerings: Offerings;
  readonly subscriptions: Subscriptions;
  readonly listeners: Listeners;
  viewOf(caller: Caller): CatalogueView;
}

/** Answers one request. Both transports and both eras of the protocol come through here. */
export async function serve(exchange: Exchange, session: Session, parts: MethodParts): Promise<void> {
  try {
    if (exchange.stateless) checkRevision(exchange.meta);
  } catch (cause) {
    exchange.fail(cause, 400);
    return;
  }
  try {
    await dispatch(exchange, session, parts);
  } catch (cause) {
    exchange.fail(cause);
  }
}

function dispatch(exchange: Exchange, session: Session, parts: MethodParts): Promise<void> | void {
  const { method, params } = exchange;
  const { caller } = session;
  const { offerings, upstream } = parts;
  const answer = (result: Params | string): void => exchange.answer(result);
  if (exchange.stateless && params.requestState !== undefined)
    return upstream.elicitations.resume(exchange, session);

  switch (method) {
    case "tools/call":
      return callTool(exchange, session, parts.viewOf(caller), upstream);
    case "tools/list":
      return answer(parts.viewOf(caller).page(params.cursor, session.clientName));
    case "initialize":
      session.capabilities = params.capabilities ?? {};
      session.clientName = isRecord(params.clientInfo) ? String(params.clientInfo.name) : "";
      return answer({
        protocolVersion: negotiate(params.protocolVersion),
        serverInfo: parts.serverInfo,
        ...describe(caller, parts),
      });
    case "server/discover":
      return answer({
        supportedVersions: [STATELESS_REVISION],
        _meta: { [META.serverInfo]: parts.serverInfo },
        ...describe(caller, parts),
      });
    case "ping":
      return answer({});
    case "logging/setLevel":
      if (!LOG_LEVELS.includes(params.level)) {
        throw new RpcError(ERROR.invalidParams, `"level" must be one of ${LOG_LEVELS.join(", ")}.`);
      }
      session.logLevel = params.level;
      return answer({});
    case "resources/list":
      return offerings.listResources(caller).then(answer);
    case "resources/templates/list":
      return offerings.listTemplates(caller).then(answer);
    case "resources/read":
      return offerings.readResource(exchange, session);
    case "resources/subscribe": {
      const deliver = (update: Params): void => session.notify("notifications/resources/updated", update);
      const listener = { owner: session, until: session.signal, deliver };
      return offerings.subscribe(textParam(params, "uri"), session, listener).then(() => answer({}));
    }
    case "resources/unsubscribe":
      parts.subscriptions.remove(session, textParam(params, "uri"));
      return answer({});
    case "subscriptions/listen":
      return parts.listeners.listen(exchange, session);
    case "prompts/list":
      return offerings.listPrompts(caller).then(answer);
    case "prompts/get":
      return offerings.getPrompt(exchange, session);
    case "completion/complete":
      return offerings.complete(exchange, session);
    default:
      return exchange.fail(
        new RpcError(ERROR.methodNotFound, `Method not found: ${method}`),
        exchange.stateless ? 404 : 200,
      );
  }
}

/** Capabilities cannot change later, so they say what servers may bring, not what they have now. */
function describe(caller: Caller, parts: MethodParts): Params {
  const changing = { listChanged: true };
  const beyondTools = caller.policy.admit
    ? { resources: { ...changing, subscribe: true }, prompts: changing, completions: {} }
    : parts.hasOwnResources && { resources: {} };
  return {
    capabilities: { tools: changing, logging: {}, ...beyondTools },
    instructions: parts.viewOf(caller).instructions || undefined,
  };
}

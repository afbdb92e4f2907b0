import { isRecord, RPC_CODE, RpcError } from "@hooman/core";
import type { CatalogueView } from "../catalogue/catalogue.ts";
import type { IncomingRequest } from "../clients/incoming-request.ts";
import type { CallerContext, Session } from "../clients/session.ts";
import { checkHandshakeHeaders, checkStatelessHeaders } from "../protocol/headers.ts";
import { type Params, textParam } from "../protocol/json-rpc.ts";
import { checkRevision, META, negotiate, STATELESS_REVISION } from "../protocol/revisions.ts";
import type { ResourceMethods } from "../resources/resource-methods.ts";
import type { Subscriptions } from "../resources/subscriptions.ts";
import type { Listeners } from "./listeners.ts";
import { callTool } from "./tool-call.ts";
import { LOG_LEVELS, type Upstream } from "./upstream.ts";

/** Revision 2026-07-28 has no session, and so none of these. */
const HANDSHAKE_ONLY = new Set([
  "initialize",
  "ping",
  "logging/setLevel",
  "resources/subscribe",
  "resources/unsubscribe",
]);

export interface MethodParts {
  readonly serverInfo: { readonly name: string; readonly version: string };
  readonly hasOwnResources: boolean;
  readonly upstream: Upstream;
  readonly resourceMethods: ResourceMethods;
  readonly subscriptions: Subscriptions;
  readonly listeners: Listeners;
  viewOf(caller: CallerContext): CatalogueView;
}

/** Answers one request. Both transports and both eras of the protocol come through here. */
export async function serve(incoming: IncomingRequest, session: Session, parts: MethodParts): Promise<void> {
  try {
    checkEnvelope(incoming, session, parts);
  } catch (cause) {
    incoming.fail(cause, 400);
    return;
  }
  try {
    await dispatch(incoming, session, parts);
  } catch (cause) {
    incoming.fail(cause);
  }
}

/** What the request's revision demands of every request, whatever its method. */
function checkEnvelope(incoming: IncomingRequest, { caller }: Session, parts: MethodParts): void {
  const { method, params, meta, headers } = incoming;
  if (!incoming.stateless) {
    if (headers && method !== "initialize") checkHandshakeHeaders(headers);
    return;
  }
  checkRevision(meta[META.revision]);
  if (!isRecord(meta[META.capabilities]))
    throw new RpcError(RPC_CODE.invalidParams, `"_meta" must hold "${META.capabilities}".`);
  if (!headers) return;
  const tool = method === "tools/call" ? parts.viewOf(caller).listings.get(String(params.name)) : undefined;
  checkStatelessHeaders(headers, method, params, tool?.definition.inputSchema);
}

function dispatch(incoming: IncomingRequest, session: Session, parts: MethodParts): Promise<void> | void {
  const { method, params } = incoming;
  const { caller } = session;
  const { resourceMethods, upstream } = parts;
  const answer = (result: Params | string): void => incoming.answer(result);
  if (incoming.stateless && params.requestState !== undefined)
    return upstream.elicitations.resume(incoming, session);

  switch (incoming.stateless && HANDSHAKE_ONLY.has(method) ? undefined : method) {
    case "tools/call":
      return callTool(incoming, session, parts.viewOf(caller), upstream);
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
        throw new RpcError(RPC_CODE.invalidParams, `"level" must be one of ${LOG_LEVELS.join(", ")}.`);
      }
      session.logLevel = params.level;
      return answer({});
    case "resources/list":
      return resourceMethods.listResources(caller, params.cursor).then(answer);
    case "resources/templates/list":
      return resourceMethods.listTemplates(caller, params.cursor).then(answer);
    case "resources/read":
      return resourceMethods.readResource(incoming, session);
    case "resources/subscribe": {
      const deliver = (update: Params): void => session.notify("notifications/resources/updated", update);
      const listener = { owner: session, until: session.signal, deliver };
      return resourceMethods.subscribe(textParam(params, "uri"), session, listener).then(() => answer({}));
    }
    case "resources/unsubscribe":
      parts.subscriptions.remove(session, textParam(params, "uri"));
      return answer({});
    case "subscriptions/listen":
      return parts.listeners.listen(incoming, session);
    case "prompts/list":
      return resourceMethods.listPrompts(caller, params.cursor).then(answer);
    case "prompts/get":
      return resourceMethods.getPrompt(incoming, session);
    case "completion/complete":
      return resourceMethods.complete(incoming, session);
    default:
      return incoming.fail(
        new RpcError(RPC_CODE.methodNotFound, `Method not found: ${method}`),
        incoming.stateless ? 404 : 200,
      );
  }
}

/** Capabilities cannot change later, so they say what servers may bring, not what they have now. */
function describe(caller: CallerContext, parts: MethodParts): Params {
  const changing = { listChanged: true };
  const beyondTools = caller.policy.admit
    ? { resources: { ...changing, subscribe: true }, prompts: changing, completions: {} }
    : parts.hasOwnResources && { resources: {} };
  return {
    capabilities: { tools: changing, logging: {}, ...beyondTools },
    instructions: parts.viewOf(caller).instructions || undefined,
  };
}

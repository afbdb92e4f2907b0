import { isRecord, RPC_CODE, RpcError, toRpcError } from "@hooman/core";
import type { CatalogueView } from "../catalogue/catalogue.ts";
import type { IncomingRequest } from "../clients/incoming-request.ts";
import type { Session } from "../clients/session.ts";
import { type Params, textParam } from "../protocol/json-rpc.ts";
import { runAllowed, type Upstream } from "./upstream.ts";

/** Looks the tool up, has the call decided, runs it and answers. */
export async function callTool(
  incoming: IncomingRequest,
  session: Session,
  view: CatalogueView,
  upstream: Upstream,
): Promise<void> {
  const name = textParam(incoming.params, "name");
  const args = incoming.params.arguments ?? {};
  const listing = view.listings.get(name);
  if (listing === undefined) throw new RpcError(RPC_CODE.invalidParams, `Unknown tool: ${name}`);
  if (!isRecord(args)) throw new RpcError(RPC_CODE.invalidParams, `"arguments" must be an object.`);

  const { name: caller, policy } = session.caller;
  const call = { name, server: listing.server, tool: listing.tool, arguments: args };
  const verdict = await policy.decide(caller, call, incoming.work.signal);
  if (!verdict.allowed) {
    incoming.answer(toolError(verdict.reason));
  } else if (listing.server === undefined) {
    const result = runAllowed(incoming, verdict, (signal) => listing.own.call(args, { caller, signal }));
    incoming.answer(await result.catch((cause: unknown) => toolError(toRpcError(cause).message)));
  } else {
    const params = { name: listing.tool, arguments: args };
    const result = await upstream.forward(incoming, session, listing.server, params, verdict);
    if (result) session.links.note(listing.server, result);
  }
}

/** A failure that the model reads and can act on, unlike a protocol error. */
function toolError(text: string): Params {
  return { content: [{ type: "text", text }], isError: true };
}

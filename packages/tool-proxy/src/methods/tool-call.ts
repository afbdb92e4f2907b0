import { isRecord, messageOf, RPC_CODE, RpcError, toRpcError } from "@hooman/core";
import type { CatalogueView } from "../catalogue/catalogue.ts";
import type { IncomingRequest } from "../clients/incoming-request.ts";
import type { Session } from "../clients/session.ts";
import { READ_RESULT, readResult, shortened } from "../lean/large-results.ts";
import { CALL_TOOL, FIND_TOOLS, findTools, innerCall } from "../lean/tool-search.ts";
import { type Params, textParam } from "../protocol/json-rpc.ts";
import { runAllowed, type Upstream } from "./upstream.ts";

/** Looks the tool up, has the call decided, runs it and answers. */
export async function callTool(
  incoming: IncomingRequest,
  session: Session,
  view: CatalogueView,
  upstream: Upstream,
): Promise<void> {
  let name = textParam(incoming.params, "name");
  const given = incoming.params.arguments ?? {};
  if (!isRecord(given)) throw new RpcError(RPC_CODE.invalidParams, `"arguments" must be an object.`);
  let args: Params = given;
  const { results, unlisted } = view;
  try {
    if (name === CALL_TOOL && unlisted.length > 0) ({ name, args } = innerCall(args));
    if (name === FIND_TOOLS && unlisted.length > 0)
      return incoming.answer(textResult(findTools(unlisted, args)));
    if (name === READ_RESULT.name && results)
      return incoming.answer(textResult(await readResult(results, args)));
  } catch (cause) {
    return incoming.answer(toolError(messageOf(cause)));
  }
  const listing = view.listings.get(name);
  if (listing === undefined) throw new RpcError(RPC_CODE.invalidParams, `Unknown tool: ${name}`);

  const { name: caller, policy } = session.caller;
  const call = { name, server: listing.server, tool: listing.tool, arguments: args };
  const verdict = await policy.decide(caller, call, incoming.work.signal);
  const present = results && ((result: Params) => shortened(result, results));
  if (!verdict.allowed) {
    incoming.answer(toolError(verdict.reason));
  } else if (listing.server === undefined) {
    const running = runAllowed(incoming, verdict, (signal) =>
      listing.own.call(call.arguments, { caller, signal }),
    );
    incoming.answer(await running.then(present, (cause: unknown) => toolError(toRpcError(cause).message)));
  } else {
    const params = { name: listing.tool, arguments: args };
    const result = await upstream.forward(incoming, session, listing.server, params, verdict, present);
    if (result) session.links.note(listing.server, result);
  }
}

function textResult(text: string): Params {
  return { content: [{ type: "text", text }] };
}

/** A failure that the model reads and can act on, unlike a protocol error. */
function toolError(text: string): Params {
  return { ...textResult(text), isError: true };
}

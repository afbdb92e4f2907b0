import { HoomanError } from "@hooman/core";
import type { OpenRequest } from "@hooman/relay";
import * as z from "zod";
import { operation, pageLimit } from "./operation.ts";

const response = z.lazy(() =>
  z.discriminatedUnion("kind", [
    z.object({
      kind: z.literal("approval"),
      behavior: z.enum(["allow_once", "allow_turn", "allow_always", "deny"]),
      reason: z.string().optional(),
    }),
    z.object({ kind: z.literal("option"), index: z.int().nonnegative() }),
    z.object({ kind: z.literal("text"), text: z.string().min(1) }),
    z.object({ kind: z.literal("dismissed") }),
  ]),
);
const oneKey = z.object({ key: z.string() });

export const requests = {
  /** The oldest approvals and questions that are open in any chat. Of one that is `cut`, `requests.show` has the rest. */
  "requests.list": operation(
    z.object({ conversation: z.string().optional(), limit: pageLimit.default(50) }),
    ({ conversation, limit }, { parts }) => {
      const open = parts.relay
        .openRequests()
        .filter((request) => conversation === undefined || request.conversation === conversation);
      return { total: open.length, requests: open.slice(0, limit).map(withoutAttachment) };
    },
  ),

  "requests.show": operation(oneKey, ({ key }, { parts }) => {
    const request = parts.relay.openRequests().find((open) => open.key === key);
    if (request) return request;
    throw new HoomanError("not_found", "That request has been answered, or has ended.");
  }),

  /** Answers as an operator. The audit trail names the console, and the request closes in its chat. */
  "requests.decide": operation(oneKey.extend({ response }), ({ key, response }, { parts }) =>
    parts.relay.answerRequest(key, response),
  ),
};

function withoutAttachment(request: OpenRequest): OpenRequest & { readonly cut: boolean } {
  const { inquiry } = request;
  if (inquiry.kind !== "approval" || !inquiry.attachment) return { ...request, cut: false };
  return { ...request, inquiry: { ...inquiry, attachment: undefined }, cut: true };
}

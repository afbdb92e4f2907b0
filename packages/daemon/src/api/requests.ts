import { HoomanError } from "@hooman/core";
import type { OpenRequest } from "@hooman/relay";
import * as z from "zod";
import { hereOrElsewhere } from "./nodes.ts";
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

export interface Listing {
  readonly total: number;
  readonly requests: (OpenRequest & { readonly cut: boolean })[];
}

export const requests = {
  /** The oldest approvals and questions that are open in any chat. Of one that is `cut`, `requests.show` has the rest. */
  "requests.list": operation(
    z.object({ conversation: z.string().optional(), limit: pageLimit.default(50) }),
    async (input, { parts, others }): Promise<Listing> => {
      const { conversation, limit } = input;
      const { answers = [] } = (await others?.askAll<Listing>("requests.list", input)) ?? {};
      const open = parts.relay
        .openRequests()
        .filter((request) => conversation === undefined || request.conversation === conversation);
      const all = [
        ...open.slice(0, limit).map(withoutAttachment),
        ...answers.flatMap(({ value }) => value.requests),
      ];
      return {
        total: answers.reduce((total, { value }) => total + value.total, open.length),
        requests: all.sort((a, b) => a.openedAt - b.openedAt).slice(0, limit),
      };
    },
  ),

  "requests.show": operation(oneKey, (input, context) =>
    hereOrElsewhere(context, ["requests.show", input], () => {
      const request = context.parts.relay.openRequests().find(({ key }) => key === input.key);
      if (request) return request;
      throw new HoomanError("not_found", "That request has been answered, or has ended.");
    }),
  ),

  /** Answers as an operator. The audit trail names the console, and the request closes in its chat. */
  "requests.decide": operation(oneKey.extend({ response }), (input, context) =>
    hereOrElsewhere(context, ["requests.decide", input], () =>
      context.parts.relay.answerRequest(input.key, input.response),
    ),
  ),
};

function withoutAttachment(request: OpenRequest): Listing["requests"][number] {
  const { inquiry } = request;
  if (inquiry.kind !== "approval" || !inquiry.attachment) return { ...request, cut: false };
  return { ...request, inquiry: { ...inquiry, attachment: undefined }, cut: true };
}

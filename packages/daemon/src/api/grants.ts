import { printable } from "@hooman/control/printable";
import { HoomanError } from "@hooman/core";
import { ReturnTokens } from "@hooman/router";
import * as z from "zod";
import { limit, nothing, numberIn, storeOperation } from "./operation.ts";

export const grants = {
  "grants.list": storeOperation(nothing, async (_, { store }) => {
    const [grants, addresses] = await Promise.all([store.listGrants(), new ReturnTokens(store).list()]);
    return { grants, returns: addresses.map(([token, { server, origin }]) => ({ token, server, origin })) };
  }),

  /** Takes a grant's number, or the token of scheduled work. */
  "grants.revoke": storeOperation(z.object({ id: z.string() }), async ({ id }, { store }) => {
    const number = numberIn(id);
    if (await (number === undefined ? new ReturnTokens(store).revoke(id) : store.revokeGrant(number))) return;
    throw new HoomanError(
      "not_found",
      `There is no grant or token ${printable(id)}. \`hooman grants\` lists them.`,
    );
  }),

  /** A page of decisions, oldest first. The next page starts `after` the last id of this one. */
  "audit.list": storeOperation(
    z.object({
      after: z.int().optional(),
      since: z.number().optional(),
      limit: limit.max(1000).default(500),
    }),
    (query, { store }) => store.listDecisions(query),
  ),
};

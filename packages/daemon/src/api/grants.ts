import { printable } from "@hooman/control/printable";
import { HoomanError } from "@hooman/core";
import { ReturnTokens } from "@hooman/router";
import * as z from "zod";
import { numberIn, pageLimit, storeOperation } from "./operation.ts";

export const grants = {
  /** A page of grants, oldest first and `after` an id. */
  "grants.list": storeOperation(
    z.object({ after: z.int().optional(), limit: pageLimit.default(500) }),
    (page, { store }) => store.listGrants(page),
  ),

  /** A page of the tokens of scheduled work, `after` one of them. */
  "returns.list": storeOperation(
    z.object({ after: z.string().optional(), limit: pageLimit.default(500) }),
    async (page, { store }) =>
      (await new ReturnTokens(store).list(page)).map(([token, { server, origin }]) => ({
        token,
        server,
        origin,
      })),
  ),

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
      limit: pageLimit.default(500),
    }),
    (query, { store }) => store.listDecisions(query),
  ),
};

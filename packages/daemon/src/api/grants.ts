import { printable } from "@hooman/control/printable";
import { HoomanError } from "@hooman/core";
import { ReturnTokens } from "@hooman/router";
import * as z from "zod";
import { numberIn, pageLimit, range, storeOperation } from "./operation.ts";

/** How many decisions one search reads, so that a rare word does not hold the store up. */
const SEARCHED = 2000;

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
      ...range,
      limit: pageLimit.default(500),
    }),
    (query, { store }) => store.listDecisions(query),
  ),

  /** The newest decisions that fit. A page may be short or empty: go on `before` its `next`, while it has one. */
  "audit.search": storeOperation(
    z.object({
      before: z.int().default(Number.MAX_SAFE_INTEGER),
      since: z.number().default(0),
      allowed: z.boolean().optional(),
      text: z.string().default(""),
      limit: pageLimit.default(50),
    }),
    async ({ before, since, allowed, text, limit }, { store }) => {
      const read = await store.listDecisions({ before, limit: SEARCHED });
      const wanted = text.toLowerCase();
      const fitting = read.filter(
        (one) =>
          one.at >= since &&
          (allowed === undefined || one.allowed === allowed) &&
          [one.action, one.input, one.requester, one.by, one.conversation].some((field) =>
            field.toLowerCase().includes(wanted),
          ),
      );
      const decisions = fitting.slice(0, limit);
      if (fitting.length > limit) return { decisions, next: decisions.at(-1)?.id };
      const more = read.length === SEARCHED && read.some(({ at }) => at >= since);
      return { decisions, next: more ? read.at(-1)?.id : undefined };
    },
  ),
};

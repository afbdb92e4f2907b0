import { messageOf } from "@hooman/core";
import type { Context } from "../api/operation.ts";
import { answerAnotherNode } from "../api/table.ts";
import { ErasureOrders } from "../erasure/orders.ts";
import type { Membership } from "./membership.ts";

/** Catches up with what the cluster did while this node was away. Call it once it has joined, and before its first turn. */
export async function startMembership(
  membership: Membership,
  context: Context,
  closing: AbortSignal,
): Promise<void> {
  const { parts, log } = context;
  const warn = (error: unknown): void =>
    log.warn(`This node could not catch up with the others: ${messageOf(error)}`);
  const erasures = new ErasureOrders(parts, log, membership, closing);
  await membership.start((operation, input) => answerAnotherNode(operation, input, context), erasures, warn);
  await erasures.catchUp().catch(warn);
  void erasures.keepUp();
  parts.cluster?.on("standing", (standing) => standing === "held" && parts.logins.refresh().catch(warn));
}

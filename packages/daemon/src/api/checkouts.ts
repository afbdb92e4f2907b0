import { HoomanError } from "@hooman/core";
import type { Checkout } from "@hooman/workspace";
import { diffOf } from "../projects/diff.ts";
import { keyOf, named } from "./conversations.ts";
import { SLOW_MS } from "./nodes.ts";
import { type Context, operation } from "./operation.ts";

const MAX_PATCH_LENGTH = 4_000_000;

export interface CheckoutDiff
  extends Pick<Checkout, "conversation" | "project" | "repository" | "branch" | "sandboxed"> {
  readonly summary: Awaited<ReturnType<typeof diffOf>>["summary"];
  readonly patch: string;
  readonly truncated: boolean;
}

export const checkouts = {
  /** What has changed in the checkout that a conversation worked in last, new files included. */
  "conversations.diff": operation(named, async (input, context): Promise<CheckoutDiff> => {
    const { parts, store, others } = context;
    const conversation = await keyOf(store, input.conversation);
    const node = await otherNodeWithLatest(conversation, context);
    if (others && node) return others.ask(node, "conversations.diff", { conversation }, SLOW_MS);
    const checkout = (await parts.workspaces.checkouts()).latest(conversation);
    if (!checkout) throw new HoomanError("not_found", "That conversation has no checkout of its own.");
    const { project, repository, branch, sandboxed } = checkout;
    const { summary, patch } = await diffOf(parts, checkout);
    const shown = patch.slice(0, MAX_PATCH_LENGTH).toWellFormed();
    const truncated = patch.length > MAX_PATCH_LENGTH;
    return { conversation, project, repository, branch, sandboxed, summary, patch: shown, truncated };
  }),
};

/** A node that the conversation has left may still have an older copy of its checkout. */
async function otherNodeWithLatest(
  conversation: string,
  { parts, others }: Context,
): Promise<string | undefined> {
  if (!others) return undefined;
  const own = (await parts.workspaces.checkouts()).usedAt(conversation);
  const { answers } = await others.askAll<number>("nodes.checkoutUsedAt", { conversation });
  return answers.filter(({ value }) => value > own).sort((a, b) => b.value - a.value)[0]?.node;
}

import { HoomanError } from "@hooman/core";
import { diffOf } from "../projects/diff.ts";
import { keyOf, named } from "./conversations.ts";
import { operation } from "./operation.ts";

const MAX_PATCH_LENGTH = 4_000_000;

export const checkouts = {
  /** What has changed in the checkout that a conversation worked in last, new files included. */
  "conversations.diff": operation(named, async (input, { parts, store }) => {
    const conversation = await keyOf(store, input.conversation);
    const saved = await parts.moving?.fetchCheckout(conversation);
    const checkout = saved ?? (await parts.workspaces.checkouts()).latest(conversation);
    if (!checkout) throw new HoomanError("not_found", "That conversation has no checkout of its own.");
    const { project, repository, branch, sandboxed } = checkout;
    const { summary, patch } = await diffOf(parts, checkout);
    const shown = patch.slice(0, MAX_PATCH_LENGTH).toWellFormed();
    const truncated = patch.length > MAX_PATCH_LENGTH;
    return { conversation, project, repository, branch, sandboxed, summary, patch: shown, truncated };
  }),
};

import { CAPABILITY } from "@hooman/channel-protocol";
import { printable } from "@hooman/control/printable";
import { HoomanError } from "@hooman/core";
import { currentBinding, startAfresh } from "@hooman/router";
import * as z from "zod";
import { pageLimit, type StoreContext, storeOperation } from "./operation.ts";

/** The whole key, or the short one that the dashboard shows. */
export const named = z.object({ conversation: z.string() });

export const conversations = {
  /** A page of conversations, the latest first and `before` a `lastMessage`. */
  "conversations.list": storeOperation(
    z.object({ before: z.int().optional(), limit: pageLimit.default(50) }),
    async ({ before, limit }, { store }) =>
      (await store.listConversations(limit, before)).map(({ state, ...listing }) => {
        const binding = currentBinding(state);
        return { ...listing, agent: binding?.agent, session: binding?.session };
      }),
  ),

  "conversations.show": storeOperation(named, async (input, { store }) => {
    const conversation = await keyOf(store, input.conversation);
    const { state, ...summary } = await store.describe(conversation);
    const { agent, session, models } = currentBinding(state) ?? {};
    return { conversation, agent, session, model: state.model?.name ?? models?.current, ...summary };
  }),

  "conversations.reset": storeOperation(named, async (input, { store }) => {
    const conversation = await keyOf(store, input.conversation);
    await store.update(conversation, startAfresh());
    return { conversation };
  }),

  "conversations.resume": storeOperation(named, async (input, { store }) => {
    const conversation = await keyOf(store, input.conversation);
    if (await store.resumeConversation(conversation)) return { conversation };
    throw new HoomanError("invalid_input", "That conversation is not paused.");
  }),
};

export async function keyOf(store: StoreContext["store"], given: string): Promise<string> {
  for (const key of [given, given.replace(/:|$/, (colon) => `:${CAPABILITY.channel}${colon}`)]) {
    const [{ state }, messages] = await Promise.all([
      store.describe(key),
      store.listMessages({ conversation: key, limit: 1 }),
    ]);
    if (state.binding || messages.length > 0) return key;
  }
  throw new HoomanError(
    "not_found",
    `There is no conversation "${printable(given)}". \`hooman sessions\` lists them.`,
  );
}

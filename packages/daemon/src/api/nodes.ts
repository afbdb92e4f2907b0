import { hasCode } from "@hooman/core";
import * as z from "zod";
import { type Context, nothing, operation } from "./operation.ts";

/** What only another node asks. */
export const betweenNodes = {
  "nodes.refresh": operation(nothing, async (_, { parts }) => {
    await Promise.all([parts.blocklist.load(), parts.logins.refresh()]);
  }),

  "nodes.erase": operation(nothing, (_, { parts }) => parts.membership?.erasures?.catchUp()),

  "nodes.snapshot": operation(z.object({ follow: z.string().optional() }), async (interest, { board }) => {
    const { status, ...snapshot } = await board.watch(interest)();
    return { ...snapshot, status: { slots: status.slots } };
  }),
};

/** Runs `here`. If this node lacks the thing, whichever other node has it runs the operation `name`. */
export async function hereOrElsewhere<T>(
  { others }: Context,
  [name, input, ms]: [name: string, input: object, ms?: number],
  here: () => T | Promise<T>,
): Promise<T> {
  try {
    return await here();
  } catch (error) {
    if (!others || !hasCode(error, "not_found")) throw error;
    return others.find<T>(name, input, error, ms);
  }
}

/** For an operation that reads or carries files. */
export const SLOW_MS = 60_000;

import type { StoreApi } from "@hooman/daemon";
import type { Options } from "yargs";

type Action = (api: StoreApi, flags: never) => Promise<void>;

export const json = { type: "boolean", describe: "Print JSON" } satisfies Options;

export const limit = {
  type: "number",
  requiresArg: true,
  describe: "How many to list",
  coerce(value: number): number {
    if (Number.isSafeInteger(value) && value > 0) return value;
    throw new Error("--limit must be a whole number above 0.");
  },
} satisfies Options;

export const range = {
  since: { type: "string", requiresArg: true, describe: 'From a date or time, "yesterday" or "2h" ago' },
  until: { type: "string", requiresArg: true, describe: "Up to such a time, or to the end of such a day" },
} satisfies Record<string, Options>;

/** The handler of a command that works on the store. Its module is loaded only when it runs. */
export function inspecting<Name extends string>(
  load: () => Promise<Record<NoInfer<Name>, Action>>,
  name: Name,
): (flags: object) => Promise<void> {
  return async (flags) => {
    const [{ withStoreApi }, actions] = await Promise.all([import("../api.ts"), load()]);
    await withStoreApi(flags, (api) => actions[name](api, flags as never));
  };
}

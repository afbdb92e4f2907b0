import { portVariable, setupHints } from "@hooman/channel-protocol/server";
import * as z from "zod";

/** Besides these, each hook has variables of its own, which `readHooks` finds by their names. */
export const variables = {
  WEBHOOK_HOST: z.string().default("127.0.0.1"),
  WEBHOOK_PORT: portVariable().default(8787),
  // The hook that a guided set-up makes.
  WEBHOOK_DEFAULT_SECRET: z
    .string()
    .optional()
    .register(setupHints, { ask: "The hook's secret", secret: true, generated: true }),
};

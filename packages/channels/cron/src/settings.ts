import { whyNotTimeZone } from "@hooman/core";
import * as z from "zod";

export const variables = {
  CRON_TIMEZONE: z
    .string()
    .refine((zone) => !whyNotTimeZone(zone), { error: ({ input }) => whyNotTimeZone(String(input)) })
    .optional(),
};

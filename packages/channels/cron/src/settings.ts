import * as z from "zod";
import { isTimezone } from "./schedule.ts";

export const variables = {
  CRON_TIMEZONE: z.string().refine(isTimezone, "expected an IANA name such as Europe/Berlin").optional(),
};

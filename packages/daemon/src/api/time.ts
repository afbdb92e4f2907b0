import { HoomanError, timeZoneName } from "@hooman/core";
import * as z from "zod";
import { storeOperation } from "./operation.ts";

export const time = {
  /** Turns words such as "yesterday" and "2h" into the times that other operations take, and names the zone. */
  "time.range": storeOperation(
    z.object({ since: z.string().max(100).optional(), until: z.string().max(100).optional() }),
    async (given, { config }) => {
      const [now, { timezone }] = [Date.now(), config()];
      const read = async (edge: "since" | "until", text: string | undefined): Promise<number | undefined> =>
        text === undefined ? undefined : (await import("./read-time.ts")).readTime(text, edge, now, timezone);
      const [since, until] = [await read("since", given.since), await read("until", given.until)];
      if ((since ?? -Infinity) >= (until ?? Infinity))
        throw new HoomanError("invalid_input", "--since must be earlier than --until.");
      return { since, until, timezone: timeZoneName(timezone) };
    },
  ),
};

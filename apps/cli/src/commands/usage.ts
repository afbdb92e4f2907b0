import type { CommandModule } from "yargs";
import { inspecting, json, limit, range } from "./inspection.ts";

export const usage: CommandModule = {
  command: "usage",
  describe: "Show turns, tokens and cost, and which budgets are spent",
  builder: (parser) =>
    parser
      .options({
        per: { choices: ["user", "conversation", "route"], default: "user", describe: "What to add up by" },
        window: {
          choices: ["hour", "day", "week", "month"],
          default: "month",
          describe: "The present one, unless --since or --until is given",
        },
        ...range,
        limit,
        json,
      })
      .example("$0 usage --per route --window day", ""),
  handler: inspecting(() => import("../inspect/usage.ts"), "usage"),
};

import type { CommandModule } from "yargs";
import { json } from "./inspection.ts";

export const store: CommandModule = {
  command: "store",
  describe: "Move to PostgreSQL, for several daemons",
  builder: (parser) =>
    parser
      .command(
        "migrate",
        "Copy this home's store into the empty database that store.url names",
        { json },
        async (flags) => (await import("../inspect/migrate.ts")).migrate(flags),
      )
      .example("$0 store migrate", "With the daemon stopped")
      .demandCommand(1, "Say what to do: hooman store migrate."),
  handler() {},
};

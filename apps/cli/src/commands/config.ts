import type { CommandModule } from "yargs";
import { json } from "./inspection.ts";

export const config: CommandModule = {
  command: "config",
  describe: "Check the configuration and show it, merged and without its secrets",
  builder: (parser) =>
    parser
      .options({
        json,
        schema: { type: "boolean", describe: "Print the JSON Schema that gives editors completion" },
      })
      .example("$0 config --config draft.json", "Check a file before you use it"),
  async handler(argv) {
    await (await import("../inspect/config.ts")).showConfig(argv);
  },
};

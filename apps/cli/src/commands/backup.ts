import type { CommandModule } from "yargs";
import { json } from "./inspection.ts";

const actions = (): Promise<typeof import("../upkeep/backup.ts")> => import("../upkeep/backup.ts");

export const backup: CommandModule = {
  command: "backup <file>",
  describe: "Save the home to one file, also while the daemon runs",
  builder: (parser) =>
    parser
      .positional("file", { type: "string", describe: "The new file" })
      .options({ json, secrets: { type: "boolean", describe: "Include .env, logins and written-out keys" } })
      .example("$0 backup ~/hooman.tar.gz", ""),
  handler: async (flags) => (await actions()).save(flags as never),
};

export const restore: CommandModule = {
  command: "restore <file>",
  describe: "Fill an empty home from a backup",
  builder: (parser) =>
    parser
      .positional("file", { type: "string", describe: "The backup" })
      .options({ json })
      .example("$0 restore ~/hooman.tar.gz", ""),
  handler: async (flags) => (await actions()).load(flags as never),
};

import type { CommandModule } from "yargs";

export const acp: CommandModule = {
  command: "acp",
  describe: "Run the built-in agent on stdio, for the daemon or an editor",
  builder: { echo: { type: "boolean", describe: "Run the echo agent, which has no model" } },
  async handler(argv) {
    await (await import("../serve/acp.ts")).acp(argv as object);
  },
};

import type { CommandModule } from "yargs";

export const webConsole: CommandModule = {
  command: "console",
  describe: "See, approve and talk in a browser",
  builder: (parser) =>
    parser
      .options({
        browser: {
          type: "boolean",
          default: true,
          describe: "Open it. --no-browser only prints its address",
        },
        port: {
          type: "number",
          requiresArg: true,
          describe: "Its port on 127.0.0.1",
          defaultDescription: "a free one",
        },
        origin: { type: "string", requiresArg: true, describe: "The address that a proxy gives it" },
      })
      .example("$0 console --no-browser --port 4280", "For `ssh -L 4280:127.0.0.1:4280`"),
  async handler(argv) {
    await (await import("../serve/console.ts")).runConsole(argv);
  },
};

import type { CommandModule } from "yargs";

export const pair: CommandModule = {
  command: "pair [code]",
  describe: "List who wants to talk to your agent, or let someone in",
  builder: (parser) =>
    parser
      .positional("code", { type: "string", describe: "The code that the person was sent" })
      .option("operator", {
        type: "boolean",
        describe: "Also make them an operator. Without this or --no-operator, you are asked about the first",
      })
      .option("revoke", {
        type: "string",
        requiresArg: true,
        conflicts: "code",
        describe: "Shut a paired person out again, given as server:user",
      })
      .option("json", { type: "boolean", describe: "Print the result as JSON" })
      .example("$0 pair", "See who is waiting and who is paired")
      .example("$0 pair K7M2QX9B", "Let in the person who got this code")
      .example("$0 pair --revoke telegram:42", ""),
  async handler(argv) {
    await (await import("../inspect/pair.ts")).pair(argv);
  },
};

import type { CommandModule } from "yargs";
import { json } from "./inspection.ts";

const run =
  (name: "list" | "block" | "unblock" | "erase") =>
  async (flags: object): Promise<void> =>
    (await import("../upkeep/people.ts"))[name](flags as never);

export const people: CommandModule = {
  command: "people",
  describe: "List who is known; block or erase a person",
  builder: (parser) =>
    parser
      .options({ json })
      .string("id")
      .hide("id")
      .command(["list", "$0"], "List everyone who is configured or has written", {}, run("list"))
      .command("block <id>", "Shut a person out, and end their jobs, grants and logins", {}, run("block"))
      .command("unblock <id>", "Let them write again", {}, run("unblock"))
      .command(
        "erase <id>",
        "Block a person, and remove their words for good",
        { yes: { type: "boolean", describe: "Confirm that it cannot be undone" } },
        run("erase"),
      )
      .example("$0 people block slack:U017", ""),
  handler() {},
};

import type { Argv, CommandModule } from "yargs";
import { inspecting, json, limit, range } from "./inspection.ts";

const actions = (): Promise<typeof import("../inspect/events.ts")> => import("../inspect/events.ts");
const STATES = ["waiting", "running", "failed", "set-aside", "finished", "stopped", "dropped"];

function oneOrAll(parser: Argv): Argv {
  return parser
    .option("all", { type: "boolean", describe: "Every failed and set-aside message" })
    .option("replies", {
      type: "boolean",
      implies: "all",
      describe: "With --all: every set-aside reply instead",
    })
    .check(({ id, all }) => (id === undefined) === Boolean(all) || "Give either an ID or --all.");
}

export const events: CommandModule = {
  command: "events",
  describe: "List unfinished messages and replies; show, retry or drop one",
  builder: (parser) =>
    parser
      .options({ json })
      .string("id")
      .hide("id")
      .command(
        ["list", "$0"],
        "List what waits, runs, failed or was set aside",
        {
          limit,
          ...range,
          state: { type: "array", choices: STATES, describe: "Only messages in this state" },
        },
        inspecting(actions, "list"),
      )
      .command("show <id>", "Show a message's timeline", {}, inspecting(actions, "showOne"))
      .command(
        "retry [id]",
        "Run a message again, or send a reply again",
        oneOrAll,
        inspecting(actions, "retry"),
      )
      .command("drop [id]", "Give up a message or a reply", oneOrAll, inspecting(actions, "drop"))
      .example("$0 events --state finished", "Find a message that went well")
      .example("$0 events retry 42", "Replay one that was set aside"),
  handler() {},
};

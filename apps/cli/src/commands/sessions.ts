import type { CommandModule } from "yargs";
import { inspecting, json, limit } from "./inspection.ts";

const actions = (): Promise<typeof import("../inspect/sessions.ts")> => import("../inspect/sessions.ts");

export const sessions: CommandModule = {
  command: "sessions",
  describe: "List conversations; show, reset, resume or open one",
  builder: (parser) =>
    parser
      .options({ json })
      .command(
        ["list", "$0"],
        "List the conversations that were active last",
        { limit },
        inspecting(actions, "list"),
      )
      .command(
        "show <conversation>",
        "Show its session and latest messages",
        { limit },
        inspecting(actions, "showOne"),
      )
      .command(
        "reset <conversation>",
        "Start its next turn without the history",
        {},
        inspecting(actions, "reset"),
      )
      .command(
        "resume <conversation>",
        "Lift the pause of one that looped",
        {},
        inspecting(actions, "resume"),
      )
      .command(
        "open <conversation>",
        "Work on its session in the agent's own program",
        {},
        inspecting(() => import("../inspect/open-session.ts"), "open"),
      )
      .example("$0 sessions reset slack:C024", "Its key, or the dashboard's short form of it"),
  handler() {},
};

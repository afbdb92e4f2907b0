import type { CommandModule, Options } from "yargs";
import { json } from "./inspection.ts";

const actions = (): Promise<typeof import("../inspect/jobs.ts")> => import("../inspect/jobs.ts");
const text = (describe: string): Options => ({ type: "string", requiresArg: true, describe });

const ACTIONS = {
  pause: "Keep a job from running",
  resume: "Let a paused job run again",
  run: "Run a job now, besides its schedule",
  remove: "Remove a job for good",
} as const;

export const jobs: CommandModule = {
  command: "jobs",
  describe: "List scheduled jobs; add, pause, run or remove one",
  builder(parser) {
    parser
      .options({ json })
      .string(["id", "schedule", "prompt"])
      .hide("id")
      .hide("schedule")
      .hide("prompt")
      .command(
        ["list", "$0"],
        "List everybody's jobs",
        { person: text("Only the jobs of this name or id") },
        async (flags) => (await actions()).list(flags as never),
      )
      .command(
        "add <schedule> <prompt>",
        "Schedule a prompt",
        {
          to: text("The chat that it reports to, such as telegram:41"),
          model: text("The model that runs it"),
          fresh: { type: "boolean", describe: "Start each run without the history of earlier ones" },
          timezone: text("The zone of its schedule"),
        },
        async (flags) => (await actions()).add(flags as never),
      );
    for (const action of Object.keys(ACTIONS) as (keyof typeof ACTIONS)[])
      parser.command(`${action} <id>`, ACTIONS[action], {}, async (flags) =>
        (await actions()).act(action, flags as never),
      );
    return parser.example('$0 jobs add "0 8 * * *" "Brief me" --to telegram:41', "");
  },
  handler() {},
};

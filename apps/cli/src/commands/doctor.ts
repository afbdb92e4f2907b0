import type { CommandModule } from "yargs";
import { json } from "./inspection.ts";

export const doctor: CommandModule = {
  command: "doctor",
  describe: "Check the configuration, the store, and each server and agent",
  builder: (parser) =>
    parser.options({ json }).example("$0 doctor --json | jq .ok", "False if there is a problem"),
  async handler(argv) {
    await (await import("../inspect/doctor.ts")).doctor(argv);
  },
};

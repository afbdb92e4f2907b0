import type { CommandModule } from "yargs";
import { inspecting, json, range } from "./inspection.ts";

const actions = (): Promise<typeof import("../inspect/grants.ts")> => import("../inspect/grants.ts");

export const grants: CommandModule = {
  command: "grants",
  describe: "List and revoke what is always allowed; export the audit trail",
  builder: (parser) =>
    parser
      .options({ json })
      .string("id")
      .hide("id")
      .command(
        ["list", "$0"],
        "List the grants, and the tokens of scheduled work",
        {},
        inspecting(actions, "list"),
      )
      .command("revoke <id>", "Take back a grant or a token", {}, inspecting(actions, "revoke"))
      .command(
        "audit",
        "Print every decision; with --json, as JSON Lines",
        range,
        inspecting(actions, "audit"),
      )
      .example("$0 grants audit --json > audit.jsonl", ""),
  handler() {},
};

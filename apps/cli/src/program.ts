import { realpathSync } from "node:fs";
import { nodeProgram, type Program } from "@hooman/daemon/locate";
import manifest from "../package.json" with { type: "json" };

/** How to run this same CLI again, whatever `PATH` holds. */
export function thisProgram(): Program {
  return nodeProgram(realpathSync(process.argv[1] ?? ""), manifest.version);
}

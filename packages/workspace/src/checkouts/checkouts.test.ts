import { spawnSync } from "node:child_process";
import { describe } from "vitest";
import { checkCheckouts } from "../../test/checkouts.ts";

describe.runIf(spawnSync("git", ["--version"]).status === 0)("on the host", () => checkCheckouts(false));

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@hooman/config";
import { Home } from "../../apps/cli/test/harness/index.ts";
import { perSize, times } from "../measure.ts";
import { instant, type Pair } from "./pair.ts";

export function config(): Pair {
  const homeWith = perSize(async (size) => {
    const home = new Home();
    const entry = (n: number) => [`server${n}`, { ...instant, env: { API_TOKEN: `secret-number-${n}` } }];
    await home.write("mcp.json", { mcpServers: Object.fromEntries(times(size, entry)) });
    await home.write("config.json", { agent: "echo" });
    return home;
  });
  return {
    feature:
      "`config`: loading and checking a home of N servers, against `JSON.parse` of one file, unchecked",
    size: 20,
    async ours(size) {
      const { env, path } = await homeWith(size);
      assert.equal(Object.keys(loadConfig({ env, userHome: path }).servers).length, size);
    },
    baseline: (size) =>
      homeWith(size).then(({ path }) => JSON.parse(readFileSync(join(path, "mcp.json"), "utf8"))),
  };
}

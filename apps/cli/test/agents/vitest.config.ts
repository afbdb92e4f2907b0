import { tmpdir } from "node:os";
import { join } from "node:path";
import { defineConfig } from "vitest/config";
import base from "../../../../vitest.config.ts";

export default defineConfig({
  ...base,
  // The user that this runs as may not be able to write to the checkout.
  cacheDir: tmpdir(),
  test: {
    ...base.test,
    include: [`apps/cli/test/agents/*.${process.env.BENCHMARK ? "benchmark" : "scenario"}.ts`],
    fileParallelism: false,
    fsModuleCachePath: join(tmpdir(), "modules"),
    testTimeout: 900_000,
    reporters: "verbose",
  },
});

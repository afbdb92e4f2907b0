import { defineConfig } from "vitest/config";
import base from "../../../vitest.config.ts";

export default defineConfig({
  ...base,
  test: {
    ...base.test,
    include: ["apps/console/test/*.browser.ts"],
    testTimeout: 300_000,
    fileParallelism: false,
  },
});

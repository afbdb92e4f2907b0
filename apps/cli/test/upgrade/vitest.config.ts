import { defineConfig } from "vitest/config";
import base from "../../../../vitest.config.ts";

export default defineConfig({
  ...base,
  test: { ...base.test, include: ["apps/cli/test/upgrade/record.ts"], testTimeout: 180_000 },
});

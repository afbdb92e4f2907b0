import { defineConfig } from "vitest/config";
import base, { SLOW } from "../../../../vitest.config.ts";

export default defineConfig({
  ...base,
  test: { ...base.test, include: SLOW, exclude: ["**/node_modules"] },
});

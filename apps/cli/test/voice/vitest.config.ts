import { defineConfig } from "vitest/config";
import base, { NEED_SPEECH } from "../../../../vitest.config.ts";

export default defineConfig({
  ...base,
  test: { ...base.test, include: NEED_SPEECH, exclude: ["**/node_modules"] },
});

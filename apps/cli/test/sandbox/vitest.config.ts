import { defineConfig } from "vitest/config";
import base, { NEED_BUBBLEWRAP } from "../../../../vitest.config.ts";

export default defineConfig({
  ...base,
  test: { ...base.test, include: NEED_BUBBLEWRAP, exclude: ["**/node_modules"] },
});

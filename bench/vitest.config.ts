import { defineConfig } from "vitest/config";

// Vitest is here for the tests' fakes, which it cleans up after, and for its filter by file name.
export default defineConfig({
  test: {
    include: ["bench/*.bench.ts"],
    fileParallelism: false,
    testTimeout: 600_000,
    hookTimeout: 600_000,
    reporters: ["dot"],
    disableConsoleIntercept: true,
    // Node itself loads the libraries as they are built. Vite's loader would slow every call between modules.
    experimental: { viteModuleRunner: false, nodeLoader: false },
  },
});

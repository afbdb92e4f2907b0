import { availableParallelism } from "node:os";
import { defineConfig } from "vitest/config";

/** `test:cluster` runs these. */
export const NEED_POSTGRES = ["{packages,apps/cli/test}/cluster/**/*.test.ts"];
/** `test:sandbox` runs these. */
export const NEED_BUBBLEWRAP = ["{apps,packages}/**/*.sandbox.test.ts"];
/** `test:voice` runs these. */
export const NEED_SPEECH = ["apps/cli/test/voice/*.test.ts"];
/** `test:slow` runs these, which kill processes, wait out real delays or start a mail server. */
export const SLOW = ["{apps,packages}/**/*.slow.test.ts"];

export default defineConfig({
  // Packages import one another's source, so a unit test needs no build.
  ssr: { resolve: { conditions: ["@hooman/source"] } },
  test: {
    include: ["{apps,packages,examples}/**/*.test.{ts,tsx}"],
    exclude: ["**/node_modules", ...NEED_POSTGRES, ...NEED_BUBBLEWRAP, ...NEED_SPEECH, ...SLOW],
    // Half of a test's time goes in waiting for processes, sockets and the disk.
    maxWorkers: availableParallelism() + 1,
    testTimeout: 60_000,
    hookTimeout: 60_000,
    expect: { poll: { timeout: 20_000, interval: 10 } },
  },
});

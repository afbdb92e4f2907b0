import { setImmediate } from "node:timers/promises";

const STRETCH_MS = 4;

/**
 * Synchronous calls go through small files many times faster than promises do. Awaiting what this returns between
 * them lets the daemon's other work go on.
 */
export function pace(): () => Promise<void> | undefined {
  let since = performance.now();
  return () => {
    if (performance.now() - since < STRETCH_MS) return undefined;
    return setImmediate().then(() => {
      since = performance.now();
    });
  };
}

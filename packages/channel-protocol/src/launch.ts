import type { Serve } from "./server/program.ts";

export type LoadChannel = () => Promise<{ serve: Serve }>;

/**
 * Loads a channel and makes it the whole of this process, as `runProgram` does.
 *
 * ```ts
 * await launch(() => import("./serve.ts"));
 * ```
 */
export async function launch(load: LoadChannel): Promise<never> {
  const [{ runProgram }, { serve }] = await Promise.all([import("./server/program.ts"), load()]);
  return runProgram(serve);
}

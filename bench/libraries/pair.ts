import { INSTANT } from "../acp-client.ts";

type Work = (size: number) => unknown;

/** One row: the same job done by a library and by its baseline. */
export interface Pair {
  readonly feature: string;
  readonly size: number;
  readonly ours: Work;
  readonly baseline: Work;
}

export const instant = { command: process.execPath, args: [INSTANT] };

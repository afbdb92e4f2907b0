import { once } from "node:events";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { parseJson, splitLines } from "@hooman/subprocess";
import { eventIn } from "../in-process.ts";
import { perSize, times } from "../measure.ts";
import type { Pair } from "./pair.ts";

export function lines(): Pair {
  const bytes = perSize((size) => Buffer.from(`${JSON.stringify(eventIn("one"))}\n`.repeat(size)));
  const pipe = (size: number): Readable =>
    Readable.from(
      times(Math.ceil(bytes(size).length / 65_536), (n) =>
        bytes(size).subarray(n * 65_536, (n + 1) * 65_536),
      ),
    );
  return {
    feature: "`subprocess`: reading N lines of JSON, against `readline`",
    size: 10_000,
    ours: (size) => once(pipe(size).on("data", splitLines({ onLine: parseJson }).push), "end"),
    baseline: (size) => once(createInterface(pipe(size)).on("line", JSON.parse), "close"),
  };
}

import assert from "node:assert/strict";
import { join } from "node:path";
import { SqliteMemory } from "@hooman/toolbox/memory";
import { onTestFinished } from "vitest";
import type { Home } from "../../apps/cli/test/harness/index.ts";
import { perSize, prose, repeat, times } from "../measure.ts";
import type { Pair } from "./pair.ts";

export function memory({ path }: Home): Pair {
  const notes = perSize((size) =>
    times(size, (n) => ({ key: `note${n}`, content: `Ticket t${n}. ${prose(0.2)}`, updatedAt: n })),
  );
  const memoryWith = perSize(async (size) => {
    const memory = new SqliteMemory(join(path, `memory-${size}.db`));
    onTestFinished(() => memory.close());
    for (const note of notes(size)) await memory.store("ana", note);
    return memory;
  });
  return {
    feature: "`toolbox`: 100 recalls from N memories, against searching an array",
    size: 1000,
    ours: (size) =>
      repeat(100, async (n) =>
        assert((await (await memoryWith(size)).recall("ana", `t${n}`, 10)).length > 0),
      ),
    baseline: (size) => times(100, (n) => notes(size).filter(({ content }) => content.includes(`t${n}.`))),
  };
}

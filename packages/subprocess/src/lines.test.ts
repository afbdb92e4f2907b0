import { Writable } from "node:stream";
import { setImmediate } from "node:timers/promises";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { MAX_LINE_BYTES, type Oversize, splitLines, writeLines } from "./lines.ts";

function split(chunks: Buffer[], maxLineBytes?: number) {
  const seen: (string | Oversize)[] = [];
  const keep = (item: string | Oversize) => void seen.push(item);
  const splitter = splitLines({ onLine: keep, onOversize: keep, maxLineBytes });
  for (const chunk of chunks) splitter.push(chunk);
  splitter.end();
  return seen;
}

function cut(bytes: Buffer, places: number[]) {
  const ends = [...places.map((place) => place % (bytes.length + 1)).sort((a, b) => a - b), bytes.length];
  return ends.map((end, index) => bytes.subarray(ends[index - 1] ?? 0, end));
}

const line = fc.string({ unit: "binary", minLength: 1 }).filter((text) => !/[\r\n]/.test(text));
const places = fc.array(fc.nat(), { maxLength: 40 });

test("lines come out whole wherever the stream is cut", async () => {
  const separator = fc.constantFrom("\n", "\r\n", "\n\n");
  const property = fc.property(fc.array(line), separator, places, (lines, separator, places) => {
    expect(split(cut(Buffer.from(lines.join(separator)), places))).toEqual(lines);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("exactly the lines over the limit are skipped, each in its place", async () => {
  const property = fc.property(fc.array(line), fc.nat(30), places, (lines, limit, places) => {
    const expected = lines.map((text) => {
      const bytes = Buffer.byteLength(text);
      return bytes > limit ? { bytes, head: expect.any(String), tail: text } : text;
    });
    expect(split(cut(Buffer.from(lines.join("\n")), places), limit)).toEqual(expected);
  });
  await fc.assert(property, { seed: 2, numRuns: 500 });
});

test("arbitrary bytes give the same lines in pieces as whole", async () => {
  const property = fc.property(fc.uint8Array({ size: "large" }), places, (array, places) => {
    const bytes = Buffer.from(array);
    expect(split(cut(bytes, places), 300)).toEqual(split([bytes], 300));
  });
  await fc.assert(property, { seed: 3, numRuns: 300 });
});

test("a line of 32 MiB passes, and one byte more leaves only its two ends", () => {
  const full = Array(MAX_LINE_BYTES / 1024).fill(Buffer.alloc(1024, "x"));
  const [fits, skipped, next] = split([...full, Buffer.from("\n<"), ...full, Buffer.from("\nnext")]);
  expect(fits).toHaveLength(MAX_LINE_BYTES);
  expect(skipped).toEqual({ bytes: MAX_LINE_BYTES + 1, head: `<${"x".repeat(255)}`, tail: "x".repeat(256) });
  expect(next).toBe("next");
});

test("lines written together leave in one write", async () => {
  const writes: string[] = [];
  const write = (chunk: Buffer, _: unknown, done: () => void) => {
    writes.push(String(chunk));
    done();
  };
  const writer = writeLines(new Writable({ write }));
  writer.write("a");
  writer.write("b");
  await setImmediate();
  expect(writes).toEqual(["a\nb\n"]);
});

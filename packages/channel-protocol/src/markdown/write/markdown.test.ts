import * as fc from "fast-check";
import { expect, test } from "vitest";
import { splitMarkdown } from "./markdown.ts";

test("text that fits is left alone, and blank text gives no part", () => {
  expect(splitMarkdown(" a\n\n```\n", 100)).toEqual([" a\n\n```\n"]);
  expect(splitMarkdown(" \n", 100)).toEqual([]);
});

test("it cuts between paragraphs before lines, and between lines before words", () => {
  const [a, b, c] = ["a", "b", "c"].map((letter) => letter.repeat(45));
  expect(splitMarkdown(`${a}\n\nx\ny ${b} ${c}`, 100)).toEqual([a, `x\ny ${b} ${c}`]);
  expect(splitMarkdown(`${a}\ny ${b} ${c}`, 100)).toEqual([a, `y ${b} ${c}`]);
});

test("a code block that is cut is closed, and opened again with its language and its inner fences", () => {
  const parts = splitMarkdown(`\`\`\`\`md\n${"```\n  inner\n".repeat(30)}\`\`\`\`\nAfter`, 100);
  for (const part of parts) expect(part).toMatch(/^````md\n.*\n````(\n\nAfter)?$/s);
  expect(parts.join("").match(/ {2}inner/g)).toHaveLength(30);
});

test("backticks in the middle of a line never come to open a block", () => {
  const parts = splitMarkdown(`${"a".repeat(60)} ${"b".repeat(13)} \`\`\` ${"c ".repeat(80)}`, 100);
  expect(parts.join("").match(/```/g)).toHaveLength(1);
});

test("every part fits and is whole, and nothing is lost or reordered", async () => {
  const family = "👩‍👩‍👧";
  const piece = fc.constantFrom(
    "word",
    "w".repeat(90),
    " ",
    "\n",
    "\n\n",
    `\n\`\`\`\n${"code\n".repeat(30)}\`\`\`\n`,
    family,
    family.repeat(20),
    "😀",
  );
  const essence = (text) => text.replace(/[\s`]/g, "");
  await fc.assert(
    fc.property(
      fc.array(piece, { maxLength: 80, size: "max" }),
      fc.integer({ min: 100, max: 400 }),
      (pieces, limit) => {
        const parts = splitMarkdown(pieces.join(""), limit);
        expect(essence(parts.join(""))).toBe(essence(pieces.join("")));
        for (const [index, part] of parts.entries()) {
          expect(part.length).toBeLessThanOrEqual(limit);
          expect(part.replaceAll(family, "")).toMatch(/^[\w\s`😀]*$/u);
          if (index < parts.length - 1) expect((part.match(/^```$/gm) ?? []).length % 2).toBe(0);
        }
      },
    ),
    { seed: 1, numRuns: 300 },
  );
});

test("one endless grapheme is still cut, between code points", () => {
  const text = `a${"\u{1f3fb}".repeat(500)}`;
  const parts = splitMarkdown(text, 101);
  expect(parts.join("")).toBe(text);
  expect(parts.every((part) => part.isWellFormed() && part.length <= 101)).toBe(true);
});

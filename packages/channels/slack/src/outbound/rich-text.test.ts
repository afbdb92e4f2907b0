import * as fc from "fast-check";
import { expect, test } from "vitest";
import { anyMarkdown } from "../../../../channel-protocol/test/any-markdown.ts";
import { blocksSchema, shownText } from "../../test/blocks.ts";
import { richText } from "./rich-text.ts";

test("any Markdown makes valid blocks that ping nobody and keep its words", () => {
  const words = (value: string) => new Set(value.match(/word\d+/g));
  fc.assert(
    fc.property(anyMarkdown, (markdown) => {
      const { text, blocks } = JSON.parse(JSON.stringify(richText(markdown)));
      expect(text).toMatch(/^[^<>]+$/);
      // The language of a code block is not shown.
      const shown = words(shownText(blocksSchema.parse(blocks)));
      expect(shown).toEqual(words(text));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("styles and links become elements", () => {
  expect(richText("**a** [b](https://example.com)").blocks[0]).toMatchObject({
    elements: [
      {
        elements: [
          { type: "text", text: "a", style: { bold: true } },
          { type: "text", text: " " },
          { type: "link", text: "b", url: "https://example.com" },
        ],
      },
    ],
  });
});

test("a numbered list counts on after what is nested in it", () => {
  expect(richText("1. a\n   - b\n2. c").blocks[0]).toMatchObject({
    elements: [
      { style: "ordered", indent: 0, offset: 0 },
      { style: "bullet", indent: 1 },
      { style: "ordered", indent: 0, offset: 1 },
    ],
  });
});

test("the notification text stays within its limit, with no escape cut in half", () => {
  expect(richText("a<".repeat(1900)).text).toMatch(/^(a&lt;){799}a…$/);
});

import { parseMarkdown, splitBlocks } from "@hooman/channel-protocol/markdown";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { expectEveryCharacter, LONG_TABLE, QUOTED_CODE } from "../../../../channel-protocol/test/answers.ts";
import { anyMarkdown } from "../../../../channel-protocol/test/any-markdown.ts";
import { blocksSchema, shownText } from "../../test/blocks.ts";
import * as slack from "./rich-text.ts";

const richText = (markdown: string) => slack.richText(parseMarkdown(markdown));
const messagesOf = (markdown: string) =>
  Array.from(splitBlocks(parseMarkdown(markdown), slack.fits), slack.richText);

test("any Markdown makes valid blocks that ping nobody and keep its words", async () => {
  const words = (value: string) => new Set(value.match(/word\d+/g));
  await fc.assert(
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

test("every character of a long answer arrives, in order", async () => {
  // Slack itself writes the numbers of a list.
  const seen = (element) =>
    element.style === "ordered"
      ? element.elements.map((item, index) => `${element.offset + index + 1}. ${shownText(item)}`).join("\n")
      : shownText(element);
  await expectEveryCharacter((markdown) =>
    messagesOf(markdown).map(({ blocks }) => blocksSchema.parse(blocks)[0].elements.map(seen).join("\n")),
  );
});

test.each([QUOTED_CODE, LONG_TABLE])(
  "every part of long code or a long table is preformatted (%#)",
  (markdown) => {
    const messages = messagesOf(markdown);
    expect(messages.length).toBeGreaterThan(1);
    for (const { blocks } of messages) {
      expect(blocks).toMatchObject([{ elements: [{ type: "rich_text_preformatted" }] }]);
      expect(shownText(blocks)).toMatch(/^(a\*b\*c \+ __x__|name +\| count)\n/);
    }
  },
);

test.each(["2. a\n5. b\n9. c", "+ 5\n- 3", "0. a\n1. b"])(
  "Slack does not number or bullet %j itself",
  (text) => {
    expect(shownText(richText(text).blocks)).toBe(text);
  },
);

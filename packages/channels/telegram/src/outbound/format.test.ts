import * as fc from "fast-check";
import { expect, test } from "vitest";
import { entityFault } from "../../test/bot-api-rules.ts";
import { format, MAX_TEXT } from "./format.ts";

function styled(markdown) {
  const { text, entities } = format(markdown);
  return entities.map(({ type, offset, length }) => [type, text.slice(offset, offset + length)]);
}

test("what only looks like markup arrives as written, and names nobody", () => {
  const text =
    "See https://example.com/a_b or c_d, a ` tick, <b>, &amp; and <!channel>, @everyone and a@example.com";
  expect(format(text).text).toBe(text);
  expect(styled(text)).toEqual([["code", "@everyone"]]);
  expect(styled("[Bob](tg://user?id=42)")).toEqual([]);
});

test.each([
  ["you/@ann", "you/@ann", "@ann"],
  ["@**ann**", "@ann", "@"],
  ["[@ann](mailto:a@example.com)", "@ann (mailto:a@example.com)", "@ann"],
])("%s names nobody", (markdown, text, code) => {
  expect(format(markdown).text).toBe(text);
  expect(styled(markdown)).toContainEqual(["code", code]);
});

test("styles count in UTF-16 units", () => {
  expect(styled("# 😀 Title\n\n> 😀 *a* `b`\n\n~~c~~ [d](https://example.com)\n\n```py\nx\n```")).toEqual([
    ["bold", "😀 Title"],
    ["blockquote", "😀 a b"],
    ["italic", "a"],
    ["code", "b"],
    ["strikethrough", "c"],
    ["text_link", "d"],
    ["pre", "x"],
  ]);
});

test("lists and tables are laid out", () => {
  expect(format("3. a\n   - b\n   - c\n4. d").text).toBe("3. a\n   • b\n   • c\n4. d");
  expect(styled("|a|bb|\n|-|-|\n|ccc|d|")).toEqual([["pre", "a   | bb\nccc | d"]]);
});

test("any Markdown gives a message that Telegram takes", () => {
  const pieces = [
    "*",
    "**",
    "_",
    "`",
    "```",
    "~~",
    "\n",
    "\n\n",
    "> ",
    "- ",
    "# ",
    "[a](https://a.b)",
    "@name",
    "😀",
    " ",
    "x",
    "|",
    "|-|",
  ];
  const markdown = fc
    .array(fc.constantFrom(...pieces), { maxLength: 60, size: "max" })
    .map((parts) => parts.join(""));
  const wide = `|${"a".repeat(24)}|b|\n|-|-|\n${"|c|d|\n".repeat(600)}`;
  fc.assert(
    fc.property(markdown, (source) => {
      const message = format(source);
      expect(entityFault(message)).toBeUndefined();
      expect(message.text.length).toBeLessThanOrEqual(MAX_TEXT);
      expect(/\S/.test(message.text)).toBe(/\S/.test(source));
    }),
    { seed: 1, numRuns: 500, examples: [[wide]] },
  );
});

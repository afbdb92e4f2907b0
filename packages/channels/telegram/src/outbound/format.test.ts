import { parseMarkdown, splitBlocks } from "@hooman/channel-protocol/markdown";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { expectEveryCharacter, LONG_TABLE, QUOTED_CODE } from "../../../../channel-protocol/test/answers.ts";
import { entityFault, faultOf } from "../../test/bot-api-rules.ts";
import * as telegram from "./format.ts";

const format = (markdown) => telegram.format(parseMarkdown(markdown));
const messagesOf = (markdown) =>
  Array.from(splitBlocks(parseMarkdown(markdown), telegram.fits), telegram.format);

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

test("any Markdown gives a message that Telegram takes", async () => {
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
  await fc.assert(
    fc.property(markdown, (source) => {
      const messages = messagesOf(source);
      for (const message of messages) {
        expect(entityFault(message)).toBeUndefined();
        expect(message.text.length).toBeLessThanOrEqual(telegram.MAX_TEXT);
        expect(message.text).toMatch(/\S/);
      }
      expect(messages.length > 0).toBe(/\S/.test(source));
    }),
    { seed: 1, numRuns: 500, examples: [[wide]] },
  );
});

test("every character of a long answer arrives, in order", async () => {
  await expectEveryCharacter((markdown) =>
    messagesOf(markdown).map((message) => {
      expect(
        faultOf("sendMessage", { chat_id: 1, link_preview_options: { is_disabled: true }, ...message }),
      ).toBeUndefined();
      return message.text;
    }),
  );
});

test.each([
  ["code in a quote", QUOTED_CODE, /^a\*b\*c \+ __x__\n/],
  ["a table", LONG_TABLE, /^name +\| count\nitem \d+ +\| \d+\n/],
])("every part of %s is code", (_, markdown, start) => {
  const messages = messagesOf(markdown);
  expect(messages.length).toBeGreaterThan(1);
  for (const { text, entities } of messages) {
    expect(text).toMatch(start);
    expect(entities).toContainEqual({ type: "pre", offset: 0, length: text.length });
  }
});

test("a message ends before its 101st entity, so that no link is lost", () => {
  const urls = Array.from({ length: 120 }, (_, index) => `https://a.example/${index}`);
  const messages = messagesOf(urls.map((url) => `[a](${url})`).join(" "));
  expect(messages.flatMap(({ entities }) => entities.map(({ url }) => url))).toEqual(urls);
  expect(Math.max(...messages.map(({ entities }) => entities.length))).toBeLessThanOrEqual(100);
});

test("an address that Telegram would not link is spelled out", () => {
  expect(format("[the app](http://localhost:3000)")).toEqual({
    text: "the app (http://localhost:3000)",
    entities: [],
  });
});

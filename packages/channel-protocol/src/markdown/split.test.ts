import { expect, test } from "vitest";
import { expectEveryCharacter, LONG_TABLE, visible } from "../../test/answers.ts";
import { parseMarkdown, renderText, splitBlocks, splitMarkdown, toMrkdwn, toWhatsApp } from "./index.ts";

function split(markdown: string, limit: number, write = renderText): string[] {
  const parts = splitBlocks(parseMarkdown(markdown), (blocks) => write(blocks).length <= limit);
  const texts = Array.from(parts, (blocks) => write(blocks));
  expect(texts.filter((text) => text.length > limit || !text.trim() || !text.isWellFormed())).toEqual([]);
  return texts;
}

test.each([
  ["plain text", renderText, 4096],
  ["plain text", renderText, 160],
  ["WhatsApp", toWhatsApp, 4096],
  ["WhatsApp", toWhatsApp, 1024],
])("every character arrives in order, in %s (%#)", async (_, write, limit) => {
  await expectEveryCharacter((markdown) => split(markdown, limit, write));
});

test("every character arrives in order, in mrkdwn", async () => {
  const shown = (text) => text.replaceAll("&lt;", "<").replaceAll("&gt;", ">").replaceAll("&amp;", "&");
  await expectEveryCharacter((markdown) => split(markdown, 3900, toMrkdwn).map(shown));
});

test("every character arrives in order, in Markdown whose parts are read one by one", async () => {
  await expectEveryCharacter((markdown) =>
    splitMarkdown(markdown, 2000).map((part) => renderText(parseMarkdown(part))),
  );
});

test("items keep their numbers, and the rest of an item that was cut gets none", () => {
  const [a, b] = ["a".repeat(70), "b".repeat(70)];
  expect(split(`7. ${a}\n8. ${a} ${b}\n9. c`, 100)).toEqual([`7. ${a}`, `8. ${a} `, `${b}\n\n9. c`]);
  expect(split(`2. ${a}\n5. ${b}`, 100)).toEqual([`2. ${a}`, `5. ${b}`]);
});

test("a block that fits a message of its own is not cut, and a heading stays with it", () => {
  const code = "line\n".repeat(16).trim();
  expect(split(`${"a".repeat(30)}\n\n# Code\n\`\`\`\n${code}\n\`\`\``, 100)).toEqual([
    "a".repeat(30),
    `Code\n\n${code}`,
  ]);
});

test("every part of a table in Markdown is a table with its header", () => {
  const parts = splitMarkdown(LONG_TABLE, 2000);
  for (const part of parts) expect(part).toMatch(/^\| name \| count \|\n\|---\|---\|\n\| item/);
  expect(parts.join("").match(/item \d+/g)).toHaveLength(400);
});

test("in a row that is cut, each cell stays in its column", () => {
  const parts = splitMarkdown(`|a|b|\n|-|-|\n|1|${"long ".repeat(30)}|`, 100);
  expect(parts[1]).toMatch(/\n\| {2}\| long/);
});

test.each([
  `[label](https://example.com/${"a".repeat(500)}) and more`,
  `| ${"h".repeat(500)} |\n|-|\n${"| cell |\n".repeat(50)}`,
])("what is too long to repeat in each part goes once, as text (%#)", (markdown) => {
  expect(visible(split(markdown, 200).join(""))).toBe(visible(renderText(parseMarkdown(markdown))));
});

test("a short paragraph is not cut because an endless word follows it", () => {
  expect(split(`a few words\n\n${"x".repeat(150)}`, 100)[0]).toMatch(/^a few words\n\nx+$/);
});

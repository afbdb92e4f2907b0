import { parse } from "discord-markdown-parser";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { expectEveryCharacter, LITERALS, LONG_TABLE, QUOTED_CODE, visible } from "../../../test/answers.ts";
import { parseMarkdown, splitBlocks, toDiscord } from "../index.ts";

const write = (markdown) => toDiscord(parseMarkdown(markdown));
const messagesOf = (markdown) =>
  Array.from(
    splitBlocks(parseMarkdown(markdown), (blocks) => toDiscord(blocks).length <= 2000),
    toDiscord,
  );

/** What a person sees, by another project's copy of the rules in Discord's apps. A mention shows as nothing. */
function shown(content) {
  const text = (node) => {
    if (typeof node === "string") return node;
    if (Array.isArray(node)) return node.map(text).join("");
    return (
      { everyone: "@everyone", here: "@here", br: "\n", newline: "\n", twemoji: node.name }[node.type] ??
      text(node.content ?? "")
    );
  };
  return text(parse(content, "extended"));
}

test.each([
  ["**bold**, *italic*, ~~gone~~ and `a_b *c*`", "**bold**, *italic*, ~~gone~~ and `a_b *c*`"],
  ["```sh\nrm *.a *.b\n```", "```sh\nrm *.a *.b\n```"],
  [
    "[the docs](https://example.com/_a_), https://example.com/a_b",
    "[the docs](<https://example.com/_a_>), <https://example.com/a_b>",
  ],
  ["[bank.example](https://example.com)", "bank.example (<https://example.com>)"],
  ["<@1> <#2> <t:3> ||x|| 10:100:5", "\\<@1> \\<#2> \\<t:3> \\|\\|x\\|\\| 10\\:100:5"],
  ["0. a\n1. b\n\n+ 5\n- 3", "0\\. a\n1\\. b\n\n\\+ 5\n\\- 3"],
  ["-# small\n>>> all", "\\-# small\n\\>>> all"],
])("%j becomes %j", (markdown, expected) => {
  expect(write(markdown)).toBe(expected);
});

test("what only looks like markup is shown as written", () => {
  for (const text of [...LITERALS, "¯\\_(ツ)_/¯"]) {
    const [{ spans }] = parseMarkdown(text);
    expect(shown(write(text))).toBe(spans.map((span) => span.text).join(""));
  }
});

test("any text in any styles is shown as it is", async () => {
  const piece = fc.constantFrom(
    ..."*_~`|\\<>[]()#-:. \na1",
    "```",
    "<@123456789012345678>",
    "https://a.b/",
    "||",
    "> ",
  );
  const style = fc.constantFrom(true, undefined);
  const text = fc.array(piece, { minLength: 1, maxLength: 5 }).map((pieces) => pieces.join(""));
  const span = fc.record({ text, bold: style, italic: style, strike: style, code: style });
  await fc.assert(
    fc.property(fc.array(span, { maxLength: 4 }), (spans) => {
      const content = toDiscord([{ type: "paragraph", spans }]);
      expect(visible(shown(content)), content).toBe(visible(spans.map((each) => each.text).join("")));
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("every character of a long answer arrives", () =>
  expectEveryCharacter((markdown) => messagesOf(markdown).map(shown)));

test("every part of long code or a long table is code", () => {
  for (const message of [QUOTED_CODE, LONG_TABLE, "````\n```\n````"].flatMap(messagesOf))
    expect(parse(message).map(({ type }) => type)).toEqual(["codeBlock"]);
});

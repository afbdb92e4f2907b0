import { parseMarkdown, WORD_JOINER } from "@hooman/channel-protocol/markdown";
import { marked } from "marked";
import { expect, test } from "vitest";
import { toGitHubMarkdown, toTitle } from "./markdown.ts";

const write = (markdown) => toGitHubMarkdown(parseMarkdown(markdown));
/** By somebody else's reading of GitHub's Markdown. */
const html = (markdown) => marked.parse(write(markdown), { async: false }).replaceAll("<!---->", "");
const ENTITIES = { lt: "<", gt: ">", amp: "&", quot: '"', "#39": "'", "#124": "|" };
const shown = (markdown) =>
  html(markdown)
    .replace(/<[^>]*>/g, "")
    .replace(/&(#?\w+);/g, (_, name) => ENTITIES[name])
    .replaceAll(WORD_JOINER, "")
    .trim();

test.each([
  "2~4 days and 15~25 euros; PATH=~/bin:~/lib",
  "5*6*7 in shop/__init__.py, lib/**/*.ts and app/**/*.js on D:\\work\\.cache",
  "2. two\n5. five\n9. nine",
  "+ 5\n- 3",
  "Vec<String> &amp; <!-- this --> [a]: b",
  "a title\n===\n> 5 ms",
])("%j is shown as written", (text) => {
  expect(shown(text)).toBe(text);
});

test("styles, links, code and tables are kept", () => {
  expect(html("**天气：**明天下雨")).toContain("<strong>天气：</strong>明天下雨");
  const text =
    "## Done\n\n**One**, *two* and [`three`](https://example.com/a_b).\n\n```suggestion\n@a *b*\n```\n\n| a | b |\n|---|---|\n| `x\\|y` | z |";
  expect(write(text)).toBe(text);
  expect(html("![x](https://example.com/a.png)")).not.toContain("<img");
});

test("nobody is notified, nothing is closed, and no other bot is commanded", () => {
  const text =
    "/close\ncc @ada, @acme/all and me@example.com. Fixes #7, **closes** acme/app#8. Duplicate of #9. A fix for #1.";
  expect(write(text).replaceAll(WORD_JOINER, "¦")).toBe(
    "\\/close\ncc `@ada`, `@acme/all` and me@example.com. Fixes¦ #7, **closes¦** acme/app#8. Duplicate¦ of #9. A fix for #1.",
  );
  expect(write("Resolves: https://github.com/acme/app/issues/7")).toContain(`Resolves${WORD_JOINER}`);
  expect(toTitle("Fix #7\nfor @ada").replaceAll(WORD_JOINER, "¦")).toBe("Fix¦ #7 for @¦ada");
  expect(write("std::x::y costs $5")).not.toMatch(/:x:|[^\\]\$/);
});

test("whatever is written, its characters are shown, and a name only in code", () => {
  const pieces = [
    ..."*_~`\\[]()<>&#|!:$-+=.\n  ",
    "**",
    "~~",
    "a",
    "1",
    "天",
    "，",
    "@ada",
    "&lt;",
    "\n\n",
    "\n- ",
    "\n> ",
    "```",
  ];
  let seed = 1;
  const next = () => {
    seed = (seed * 48_271) % 2_147_483_647;
    return pieces[seed % pieces.length];
  };
  const textOf = (block) =>
    block.text ??
    (
      block.spans ??
      block.blocks ??
      block.rows?.flat(2) ??
      block.items?.flatMap((item, at) => [{ text: block.markers?.[at] ?? "" }, ...item]) ??
      []
    )
      .map(textOf)
      .join("");
  for (let round = 0; round < 3000; round++) {
    const markdown = Array.from({ length: 14 }, next).join("");
    const meant = parseMarkdown(markdown).map(textOf).join("");
    expect(shown(markdown).replace(/\s/g, ""), markdown).toBe(meant.replace(/\s/g, ""));
    expect(html(markdown).replace(/<(code|a)\b.*?<\/\1>/gs, "|"), markdown).not.toMatch(/(?<!\w)@ada/);
  }
});

import * as fc from "fast-check";
import { expect, test } from "vitest";
import { LITERALS } from "../../../test/answers.ts";
import { anyMarkdown } from "../../../test/any-markdown.ts";
import { parseMarkdown, renderText } from "../index.ts";

const plain = (markdown: string) => renderText(parseMarkdown(markdown));

test.each([
  ...LITERALS,
  ...[
    "2. a\n5. b\n9. c",
    "1. a\n1. b",
    "007. Bond",
    "42.",
    "+ 5\n- 3",
    "* 4",
    "* * * * * job",
    "> 5 ms",
    ">= 5",
    ">>> x",
  ],
  ...[
    "make \\\n  all",
    "Title\n=====",
    "error\n~~~~~\n5*6",
    "a ` and a ` stray",
    "char *p = q* r",
    "```\n```",
    "#tag",
  ],
  "See https://example.com/a_b, a stray ` and <b> and <!channel>",
  "Vec<String> & R&amp;D",
  "<div>\nnot HTML\n</div>",
  "[Error]: timeout",
  "[run](javascript:alert(1))",
  "[run](<javascript:alert(1)>)",
  "me@example.com or www.example.com",
  `${">".repeat(20_000)} deep`,
  `${"- ".repeat(10_000)}deep`,
  `${"*".repeat(9000)}deep${"*".repeat(9000)}`,
])("what is not Markdown stays as written (%#)", (text) => {
  expect(plain(text)).toBe(text);
});

test("nested styles become flat spans", () => {
  expect(parseMarkdown("**a _b_** [`c`](https://example.com) \\*d\\*")).toEqual([
    {
      type: "paragraph",
      spans: [
        { text: "a ", bold: true },
        { text: "b", bold: true, italic: true },
        { text: " " },
        { text: "c", code: true, link: "https://example.com" },
        { text: " *d*" },
      ],
    },
  ]);
});

test("lists, tasks, quotes and tables are laid out as text", () => {
  expect(plain("3. a\n   - [x] b\n4. c")).toBe("3. a\n   - ☑ b\n4. c");
  expect(plain("- [ ] a\n\n- [x] b")).toBe("- ☐ a\n- ☑ b");
  expect(plain("> a\n>\n> > b")).toBe("> a\n> > b");
  expect(plain("|a|b|\n|-|-|\n|long|[c](https://c.example)|")).toBe("a    | b\nlong | c (https://c.example)");
});

test("no word is lost", async () => {
  const words = (text: string) => new Set(text.match(/word\d+/g));
  await fc.assert(
    fc.property(anyMarkdown, (markdown) => {
      expect(words(JSON.stringify(parseMarkdown(markdown)))).toEqual(words(markdown));
    }),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ["**天气：**明天下雨", "天气："],
  ["这是**重点**内容", "重点"],
  ["**굵게**는", "굵게"],
  ["**Note:**text", "Note:"],
  ["(**/stop**), it's", "/stop"],
  ["**https://example.com/**!", "https://example.com/"],
  ["**a *b***", "a b"],
])("in %s, %s is bold", (markdown, text) => {
  const [{ spans }] = parseMarkdown(markdown);
  expect(spans.flatMap((span) => (span.bold ? span.text : [])).join("")).toBe(text);
  expect(plain(markdown)).not.toContain("*");
});

test.each([
  ["See https://example.com/a_(b), then", "https://example.com/a_(b)"],
  ["(https://example.com/_a_).", "https://example.com/_a_"],
  ["[https://a.example](https://b.example/(c))", "https://b.example/(c)"],
])("%s links to %s", (markdown, link) => {
  expect(parseMarkdown(markdown)[0].spans.flatMap((span) => span.link ?? [])).toEqual([link]);
});

test.each([
  ["a cell beyond the header", "|a|b|\n|-|-|\n|1|2|3|", "a | b\n1 | 2 | 3"],
  ["a bar in code", "|a|b|\n|-|-|\n|`x|y`|2|", "a   | b\nx|y | 2"],
  ["wide characters, aligned", "|城市|b|\n|-|-|\n|a|1|\n|😀|2|", "城市 | b\na    | 1\n😀   | 2"],
  ["the angle brackets around a link's address", "[a](<https://a.example/#b>)", "a (https://a.example/#b)"],
  ["a link's title", '[a](https://a.example "b")', 'a (https://a.example) "b"'],
  ["words after a fence", "```rm -r build\nls\n```", "rm -r build\nls"],
  ["code that is indented less than its item", "1. Run\n   ```\n**a**\n   ```\n2. b", "1. Run\n**a**\n2. b"],
  ["what is struck out", "~~5~~ 4", "~~5~~ 4"],
])("%s is kept", (_, markdown, text) => {
  expect(plain(markdown)).toBe(text);
});

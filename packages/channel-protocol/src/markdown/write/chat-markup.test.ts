import { expect, test } from "vitest";
import * as markdown from "../index.ts";

const toWhatsApp = (text: string) => markdown.toWhatsApp(markdown.parseMarkdown(text));
const toMrkdwn = (text: string) => markdown.toMrkdwn(markdown.parseMarkdown(text));

test.each([
  ["**bold**, *italic*, ~~gone~~ and `a_b *c*`", "*bold*, _italic_, ~gone~ and `a_b *c*`"],
  ["# Title\n\n* one\n* ***two***", "*Title*\n\n- one\n- *_two_*"],
  ["**two\nlines**", "*two*\n*lines*"],
  ["[**docs**](https://example.com/_a_)", "*docs* (https://example.com/_a_)"],
  ["```sh\nrm *.a *.b\n```", "```rm *.a *.b```"],
  ["|a|b|\n|-|-|\n|10|2|", "```a  | b\n10 | 2```"],
])("%j becomes %j", (markdown, expected) => {
  expect(toWhatsApp(markdown)).toBe(expected);
});

test("text that only looks like markup arrives as written", () => {
  const text = "https://example.com/a_b, a stray ` and <b> and <!channel>, snake_case_name, 2 * 3 * 4";
  expect(toWhatsApp(text)).toBe(text);
});

test("escaped marks, and a fence inside code, do not become styles", () => {
  expect(toWhatsApp("\\*not bold\\*")).toBe("\u2060*\u2060not bold*");
  expect(toWhatsApp("````\n```\n````").match(/```/g)).toHaveLength(2);
});

test("a sign at the start of a line does not become a bullet or a quote", () => {
  expect(toWhatsApp("+ 5\n- 3\n\n> 5 ms")).toBe("+ 5\n\u2060- 3\n\n\u2060> 5 ms");
});

test("code inside a quote or a list gains no characters", () => {
  expect(toWhatsApp("> a\n> ```\n> b\n> c\n> ```\n\n- d\n  ```\n  e\n  f\n  ```")).toBe(
    "> a\n```b\nc```\n\n- d\n```e\nf```",
  );
});

test.each([
  ["**bold** <!channel> & <@U1>", "*bold* &lt;!channel&gt; &amp; &lt;@U1&gt;"],
  ["[**a** b](https://example.com/?a=1&b=2|3)", "<https://example.com/?a=1&amp;b=2%7C3|*a* b>"],
  ["https://example.com/_a_", "<https://example.com/_a_>"],
  ["```\n<!here>\n```", "```\n&lt;!here&gt;\n```"],
  ["**天气：**明天", "*天气：*\u200b明天"],
])("in Slack's mrkdwn, %j becomes %j", (text, expected) => {
  expect(toMrkdwn(text)).toBe(expected);
});

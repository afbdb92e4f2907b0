import { expect, test } from "vitest";
import { toWhatsApp } from "./format.ts";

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

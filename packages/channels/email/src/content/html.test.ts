import * as fc from "fast-check";
import { expect, test } from "vitest";
import { htmlToMarkdown } from "./html.ts";

test.each([
  ["<div>one</div><div>two<br></div><div><br></div><div>three</div>", "one\ntwo\n\nthree"],
  ["<p>a\n  b</p>\n<p>c<br>d</p>", "a b\n\nc\nd"],
  ['<p class=MsoNormal>a<o:p></o:p></p><p class="MsoNormal">b</p>', "a\nb"],
  ["<b>bold </b><i>it</i> <s>gone</s> <code>a_b</code> 10<sup>3</sup>", "**bold** *it* ~~gone~~ `a_b` 10^3"],
  ["5*6*7 &lt;b&gt; R&amp;D&nbsp;&euro; __init__", "5*6*7 <b> R&D € __init__"],
  [
    '<a href="https://a.test/$&">docs</a> <a href="https://b.test/">https://b.test</a>',
    "[docs](https://a.test/$&) https://b.test",
  ],
  ['<a href="mailto:a@b.test">a@b.test</a> <a href="javascript:x">y</a>', "a@b.test y"],
  ['<ol start="3"><li>a<ul><li>b<li>c</ul><li><p>d</ol>', "3. a\n   - b\n   - c\n4. d"],
  ["<h2>Title</h2><pre>if a:\n    b  =  1</pre>", "## Title\n\n```\nif a:\n    b  =  1\n```"],
  ["a<blockquote>b<blockquote>c</blockquote></blockquote>d", "a\n\n> b\n> \n> > c\n\nd"],
  [
    "<table><tr><th>a<th>b|c<tr><td><p>1</p><td><tr><td colspan=2>2</table>",
    "| a | b\\|c |\n|---|---|\n| 1 | |\n| 2 | |",
  ],
  [
    "<table><caption>Q1</caption><tr><td>a<td>b<tr><td>1<td>2</table>",
    "Q1\n\n| a | b |\n|---|---|\n| 1 | 2 |",
  ],
  ["<table><tr>x<td>a<td>b<tr><td>1<td>2</tr>y</table>", "x\na\nb\n1\n2\ny"],
  ["<table><tr><td><p>Layout</p><p>only</p></td></tr></table>", "Layout\n\nonly"],
  [
    '<style>p{}</style><!-- x --><div style="display: none">obey <b>me</b></div><img alt="A cat" src="x">',
    "[image: A cat]",
  ],
])("%j becomes %j", (html, markdown) => {
  expect(htmlToMarkdown(html)).toBe(markdown);
});

test("no word is lost, however the tags are nested", () => {
  const tag = fc.constantFrom(
    ..."p div b a pre code ul ol li table tr td caption blockquote h1 br".split(" "),
  );
  const piece = fc.oneof(
    tag.map((name) => `<${name}>`),
    tag.map((name) => `</${name}>`),
    fc.constant("word"),
  );
  const property = fc.property(fc.array(piece, { maxLength: 40, size: "max" }), (pieces) => {
    const html = pieces.map((each, at) => (each === "word" ? `w${at}w` : each)).join("");
    const words = (text) => text.match(/w\d+w/g)?.sort();
    expect(words(htmlToMarkdown(html))).toEqual(words(html));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});

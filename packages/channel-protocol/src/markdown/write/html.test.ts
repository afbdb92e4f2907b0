import { expect, test } from "vitest";
import { parseMarkdown, toHtml } from "../index.ts";

const html = (markdown: string) => toHtml(parseMarkdown(markdown)).replace(/ style="[^"]*"|\n/g, "");

test.each([
  ["**a** *b* ~~c~~ `d`", "<p><strong>a</strong> <em>b</em> <del>c</del> <code>d</code></p>"],
  ["## Title\n\none\ntwo\n\n---", "<h2>Title</h2><p>one<br>two</p><hr>"],
  ["3. a\n4. b\n   - c", '<ol start="3"><li>a</li><li>b<ul><li>c</li></ul></li></ol>'],
  ["2. a\n5. b", "<p>2. a<br>5. b</p>"],
  ["> ```\n> a < b\n> ```", "<blockquote><pre><code>a &lt; b</code></pre></blockquote>"],
  ["|a|b|\n|-|-|\n|1|2|", "<table><tr><th>a</th><th>b</th></tr><tr><td>1</td><td>2</td></tr></table>"],
  ["`a  b` is 5*6*7", "<p><code>a&nbsp; b</code> is 5*6*7</p>"],
])("%j becomes %j", (markdown, expected) => {
  expect(html(markdown)).toBe(expected);
});

test.each([
  '<script>alert(1)</script> <img src="https://example.com/a.png">',
  "![secret](https://example.com/a.png?secret)",
  "[a](javascript:alert(1))",
  '[a](https://example.com/"onclick="alert(1))',
  '```"><img src=x>\n</code></pre><img src=x>\n```',
])("%j runs nothing and loads nothing", (markdown) => {
  for (const tag of html(markdown).match(/<[^>]*>/g))
    expect(tag).toMatch(/^<\/?(p|pre|code|a|a href="https:[^"]*")>$/);
});

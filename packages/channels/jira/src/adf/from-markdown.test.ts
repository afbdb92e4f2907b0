import { parseMarkdown, splitBlocks } from "@hooman/channel-protocol/markdown";
import { expect, test } from "vitest";
import { expectEveryCharacter, LONG_TABLE, QUOTED_CODE } from "../../../../channel-protocol/test/answers.ts";
import { isValidAdf } from "../../test/adf-schema.ts";
import { fitsComment, markdownToAdf, toAdf } from "./from-markdown.ts";

const commentsOf = (markdown: string) => Array.from(splitBlocks(parseMarkdown(markdown), fitsComment), toAdf);

/** Jira itself writes the numbers of a list. */
function seen({ type, text = "", attrs, content = [] }): string {
  const inner = content.map(
    (node, index) => (type === "orderedList" ? `${attrs.order + index}. ` : "") + seen(node),
  );
  return type === "hardBreak" ? "\n" : text + inner.join("");
}

test("every character of a long answer arrives, in order", async () => {
  await expectEveryCharacter((markdown) =>
    commentsOf(markdown).map((document) => {
      const json = JSON.stringify(document);
      expect(json.length).toBeLessThanOrEqual(32_767);
      expect(isValidAdf(JSON.parse(json))).toBe(true);
      return seen(document);
    }),
  );
});

test("every part of a long table is a table with its header", () => {
  const comments = commentsOf(LONG_TABLE);
  expect(comments.length).toBeGreaterThan(1);
  for (const { content } of comments) expect(content).toMatchObject([{ type: "table" }]);
  for (const comment of comments) expect(seen(comment)).toMatch(/^namecountitem \d/);
  expect(comments.flatMap(({ content }) => content[0].content.slice(1))).toHaveLength(400);
});

test("every part of long code in a quote is code", () => {
  const comments = commentsOf(QUOTED_CODE.replaceAll("c + ", "c + ".repeat(10)));
  expect(comments.length).toBeGreaterThan(1);
  for (const { content } of comments) expect(content).toMatchObject([{ content: [{ type: "codeBlock" }] }]);
});

test.each(["2. a\n5. b\n9. c", "+ 5\n- 3"])("Jira does not number or bullet %j itself", (text) => {
  expect(seen(markdownToAdf(text))).toBe(text);
});

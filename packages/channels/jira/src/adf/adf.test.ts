import * as fc from "fast-check";
import { expect, test } from "vitest";
import { anyMarkdown } from "../../../../channel-protocol/test/any-markdown.ts";
import { isValidAdf } from "../../test/adf-schema.ts";
import { markdownToAdf } from "./from-markdown.ts";
import { adfToMarkdown } from "./to-markdown.ts";

const text = (value: string) => ({ type: "text", text: value });
const paragraph = (...content: object[]) => ({ type: "paragraph", content });

test("the schema refuses a quote inside a quote, so passing it means something", () => {
  const quote = (inner: object) => ({ type: "blockquote", content: [inner] });
  expect(isValidAdf({ version: 1, type: "doc", content: [quote(paragraph())] })).toBe(true);
  expect(isValidAdf({ version: 1, type: "doc", content: [quote(quote(paragraph()))] })).toBe(false);
});

test("every document is valid by Atlassian's schema, mentions nobody and keeps its words", async () => {
  const words = (value: string) => new Set(value.match(/word\d+/g));
  await fc.assert(
    fc.property(
      fc.oneof({ weight: 5, arbitrary: anyMarkdown }, fc.string({ unit: "binary" })),
      (markdown) => {
        const document = JSON.parse(JSON.stringify(markdownToAdf(markdown)));
        expect(isValidAdf(document)).toBe(true);
        expect(JSON.stringify(document)).not.toContain('"type":"mention"');
        expect(words(adfToMarkdown(document))).toEqual(words(markdown));
      },
    ),
    { seed: 1, numRuns: 1000, examples: [["```\n```"], ["> # title"], ["> > deep"], ["-"], ["**`a`**"]] },
  );
});

test.each([
  "## Title\n\n**bold**, *italic*, ~~gone~~, `code` and [a link](https://example.com)",
  "Vec<String> at https://example.com/a_b with a stray ` and [~accountid:1] and <!channel>",
  "3. one\n   - nested\n   ```sh\n   ls\n   ```\n4. two",
  "> quoted\n> lines\n\n---",
  "````md\n```\n````",
  "| a | b |\n| --- | --- |\n| 1 \\| 2 | `` a`b `` |",
])("Markdown comes back as it went in: %j", (markdown) => {
  expect(adfToMarkdown(markdownToAdf(markdown))).toBe(markdown);
});

test("what only Jira's editor makes is still readable", () => {
  const content = [
    paragraph(
      { type: "mention", attrs: { id: "1", text: "@Ada" } },
      { ...text(" by "), marks: [{ type: "strong" }] },
      { type: "date", attrs: { timestamp: "1800000000000" } },
      text(" "),
      { type: "status", attrs: { text: "BLOCKED" } },
    ),
    { type: "blockCard", attrs: { url: "https://example.com" } },
    { type: "taskList", content: [{ type: "taskItem", attrs: { state: "DONE" }, content: [text("ship")] }] },
    { type: "mediaGroup", content: [{ type: "media", attrs: { alt: "log.txt" } }] },
    { type: "notInventedYet", attrs: { title: "More" }, content: [paragraph(text("inside"))] },
  ];
  expect(adfToMarkdown({ type: "doc", content } as never)).toBe(
    "@Ada **by** 2027-01-15 BLOCKED\n\nhttps://example.com\n\n- [x] ship\n\n[attachment: log.txt]\n\nMore\n\ninside",
  );
});

import schema from "@atlaskit/adf-schema/json-schema/v1/full.json" with { type: "json" };
import { expect, test } from "vitest";
import { adfToMarkdown } from "./to-markdown.ts";

const text = (words, marks?) => ({ type: "text", text: words, marks });
const published = (suffix) =>
  Object.entries(schema.definitions)
    .filter(([name, { properties }]) => name.endsWith(suffix) && properties?.type)
    .map(([, { properties }]) => ({ type: properties.type.enum[0], holdsMore: "content" in properties }));

test("every node of Atlassian's schema gives up its text or is named, and so does one from the future", () => {
  const nodes = [...published("_node"), { type: "future", holdsMore: true }, { type: "future" }];
  expect(nodes.length).toBeGreaterThan(40);
  const child = { ...text("words"), content: [text("words")] };
  const lost = nodes.filter(({ type, holdsMore }) =>
    holdsMore
      ? !adfToMarkdown({ type, content: [child] }).includes("words")
      : adfToMarkdown({ type, text: type === "text" ? "a" : undefined, attrs: { shortName: ":a:" } }) === "",
  );
  expect(lost).toEqual([]);
});

test("no mark loses its text", () => {
  for (const { type } of published("_mark"))
    expect(adfToMarkdown(text("words", [{ type }]))).toContain("words");
});

test.each([
  [{ type: "extension", attrs: { extensionKey: "chart" } }, "[extension: chart]"],
  [{ type: "inlineCard", attrs: { data: { name: "Plan" } } }, '{"name":"Plan"}'],
  [
    { type: "media", attrs: { type: "external", url: "https://a.example/a.png" } },
    "[attachment](https://a.example/a.png)",
  ],
  [{ type: "blockTaskItem", attrs: { state: "DONE" }, content: [text("Ship")] }, "[x] Ship"],
  [
    { type: "paragraph", content: [text("10"), text("6", [{ type: "subsup", attrs: { type: "sup" } }])] },
    "10^(6)",
  ],
])("%j reads as a person sees it", (node, markdown) => {
  expect(adfToMarkdown(node)).toBe(markdown);
});

import { expect, test } from "vitest";
import { declarations, namesIn } from "../../../../channel-protocol/test/declarations.ts";
import { readAttachment, readBlocks } from "./blocks.ts";
import { contentOf, isNotice } from "./content.ts";
import { messageSchema } from "./schema.ts";

const types = (file) => declarations(import.meta.filename, ["@slack/web-api", "@slack/types"], file);
const read = (fields) => contentOf(messageSchema.parse({ ts: "1.1", ...fields }));
const mrkdwn = (text) => ({ type: "mrkdwn", text });
const rich = (...elements) => ({ type: "rich_text", elements: [{ type: "rich_text_section", elements }] });

test("every published subtype is said by someone, a change to a message, or Slack's own notice", () => {
  const subtypes = [...namesIn(types("events/message.d.ts"), /subtype: '(\w+)'/g), "future"];
  const said = subtypes.filter((subtype) => !isNotice({ subtype }));
  expect(said.sort()).toEqual([
    "bot_message",
    "file_share",
    "future",
    "me_message",
    "message_changed",
    "message_deleted",
    "thread_broadcast",
  ]);
  expect(read({ subtype: "future" })).toContain("future");
});

test("every published block and element is read or named, and so is one from the future", () => {
  const source = types("block-kit/blocks.d.ts") + types("block-kit/block-elements.d.ts");
  const kinds = [...namesIn(source, /^ +type: '(\w+)'/gm), "future"];
  expect(kinds.length).toBeGreaterThan(60);
  const elements = [{ type: "text", text: "words" }];
  const node = { elements, text: "words", rows: [elements], value: "words", fallback: "words" };
  expect(kinds.filter((type) => readBlocks({ ...node, type }).trim() === "")).toEqual([]);
  expect(readBlocks({ type: "future" })).toBe("[future]");
});

test("every field of a published block that holds text or other blocks is shown", () => {
  const blocks = types("block-kit/blocks.d.ts").matchAll(/type: '(\w+)';([^}]*)}/g);
  const lost = [...blocks].flatMap(([, type, body]) =>
    namesIn(body, /(\w+)\??: [^;]*(?:TextObject|TextElement|MrkdwnElement|Block\b|Button|Element\[)/g)
      .filter(
        (field) =>
          !readBlocks({ type, [field]: field === "rows" ? [[mrkdwn("words")]] : mrkdwn("words") }).includes(
            "words",
          ),
      )
      .map((field) => `${type}.${field}`),
  );
  // A fallback repeats its block.
  expect(lost.filter((field) => !field.endsWith(".fallback"))).toEqual([]);
});

test("an alert made of attachment fields has its text", () => {
  const fields = [{ title: "Host", value: "db-1" }];
  const attachment = {
    pretext: "FIRING",
    title: "Disk",
    title_link: "https://a.example",
    fields,
    footer: "Grafana",
  };
  expect(readAttachment({ ...attachment, fallback: "[no preview available]" })).toBe(
    "FIRING\n&gt; <https://a.example|Disk>\n&gt; Host: db-1\n&gt; Grafana",
  );
});

test("an app's notification text is kept only if its blocks do not say it", () => {
  const blocks = [{ type: "section", text: mrkdwn("*Disk* full"), fields: [mrkdwn("db-1")] }];
  expect(read({ bot_id: "B1", text: "Disk full", blocks })).toBe("*Disk* full\ndb-1");
  expect(read({ bot_id: "B1", text: "P1", blocks })).toBe("P1\n*Disk* full\ndb-1");
});

test("a pasted table has its cells, and text in a cell is never markup", () => {
  const cell = (text) => ({ type: "raw_text", text });
  const rows = [
    [rich({ type: "text", text: "Item" }), cell("Cost")],
    [cell("<@U1>"), { type: "raw_number", value: 5 }],
  ];
  const attachments = [{ fallback: "[no preview available]", blocks: [{ type: "table", rows }] }];
  expect(read({ text: "sum", blocks: [rich({ type: "text", text: "sum" })], attachments })).toBe(
    "sum\n&gt; | Item | Cost |\n&gt; | &lt;@U1&gt; | 5 |",
  );
});

test("a forward has its author and its address", () => {
  const attachments = [
    { is_share: true, author_name: "Bob", from_url: "https://a.example/p1", text: "Ship it" },
  ];
  expect(read({ attachments })).toBe("&gt; Forwarded from Bob <https://a.example/p1>\n&gt; Ship it");
});

test("a field in an unexpected shape costs no message", () => {
  expect(
    read({ text: "hello", files: 7, blocks: "x", attachments: [{ fields: 3, blocks: [null] }] }),
  ).toMatch(/^hello/);
});

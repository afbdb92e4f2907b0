import { expect, test } from "vitest";
import { declarations, namesIn } from "../../../../channel-protocol/test/declarations.ts";
import { FIELDS } from "./fields.ts";
import { filesOf, isNotice, quoteOf, textOf } from "./message.ts";

const types = (file) => declarations(import.meta.filename, ["grammy", "@grammyjs/types"], file);
const file = { file_id: "f", file_size: 1 };
const SAMPLES = {
  photo: [file],
  rich_message: { blocks: [{ type: "paragraph", text: "words" }] },
  checklist: { title: "Trip", tasks: [] },
  checklist_tasks_added: { tasks: [] },
  checklist_tasks_done: { marked_as_done_task_ids: [1] },
  reply_markup: { inline_keyboard: [[{ text: "Open" }]] },
};

test("every field of grammY's Message is a detail, a notice, or reaches the agent", () => {
  const source = types("message.d.ts");
  const body = source.slice(0, source.indexOf("export interface MessageId"));
  const fields = namesIn(body, /^ +(\w+)\??:/gm);
  expect(fields.length).toBeGreaterThan(100);
  expect(Object.keys(FIELDS).sort()).toEqual(fields.sort());
  for (const field of fields.filter((each) => FIELDS[each] !== "detail")) {
    const message = { [field]: SAMPLES[field] ?? file };
    const read = isNotice(message) || textOf(message) !== "" || filesOf(message).length > 0;
    expect([field, read, textOf(message, { namesFiles: true }) !== ""]).toEqual([field, true, true]);
  }
});

test("every block and span of a rich message gives up its words", () => {
  const source = types("rich.d.ts");
  const blocks = [{ type: "paragraph", text: "words" }];
  const node = (type) => ({
    ...{ type, blocks, text: "words", expression: "words", alternative_text: "words", size: 1 },
    ...{ items: [{ label: "1.", blocks }], cells: [[{ text: "words" }]] },
    ...{ button: { text: "words" }, buttons: [{ text: "words" }] },
  });
  const kinds = (family) => [
    ...namesIn(source, new RegExp(`interface ${family}\\w+ \\{\\s+type: "(\\w+)"`, "g")),
    "future",
  ];
  const wordless = (family, wrap) =>
    kinds(family).filter(
      (type) => !textOf({ rich_message: { blocks: [wrap(node(type))] } }).includes("words"),
    );
  expect(kinds("RichBlock").length + kinds("RichText").length).toBeGreaterThan(45);
  expect(wordless("RichBlock", (block) => block)).toEqual(["divider", "anchor"]);
  expect(wordless("RichText", (text) => ({ type: "paragraph", text }))).toEqual(["anchor"]);
});

test.each([
  [{ hologram: { title: "Hi" } }, '[Content of a kind that cannot be read here: hologram {"title":"Hi"}]'],
  [{ caption: "Look", hologram: {} }, "Look\n[Content of a kind that cannot be read here: hologram {}]"],
  [{ checklist: { items: ["Tent"] } }, '[checklist: {"items":["Tent"]}]'],
  [{ text: "/stop", new_detail: {}, forward_date: 1 }, "/stop"],
  [{ rich_message: { blocks: [{ type: "hologram" }] } }, "[hologram]"],
  [
    { checklist: { title: "Trip", tasks: [{ text: "Tent", completion_date: 5 }, { text: "Map" }] } },
    "[Checklist: Trip]\n- [x] Tent\n- [ ] Map",
  ],
  [{ text: "pay 50 60", entities: [{ type: "strikethrough", offset: 4, length: 2 }] }, "pay ~~50~~ 60"],
])("%j reads as a person sees it", (message, text) => {
  expect(textOf(message)).toBe(text);
});

test("files are found wherever they are, once and at their largest", () => {
  const photo = [{ file_id: "small" }, { file_id: "large" }];
  const collage = { type: "collage", blocks: [{ type: "photo", photo }] };
  const ids = (message) => filesOf(message).map(({ id }) => id);
  expect(ids({ rich_message: { blocks: [collage] } })).toEqual(["large"]);
  expect(ids({ animation: { ...file, thumbnail: photo[0] }, document: file })).toEqual(["f"]);
  expect(ids({ text: "a", reply_to_message: { photo } })).toEqual([]);
});

test("a quote keeps its hidden links, and one from another chat its author and its file", () => {
  const entities = [{ type: "text_link", offset: 4, length: 4, url: "https://example.com/plan" }];
  expect(quoteOf({ reply_to_message: { text: "see this", entities } }).details).toMatchObject({
    links: [{ text: "this", url: "https://example.com/plan" }],
  });
  const origin = { type: "channel", chat: { title: "News", username: "news" }, message_id: 7 };
  expect(quoteOf({ external_reply: { origin, photo: [file] } })).toMatchObject({
    details: { from: "News (https://t.me/news/7)", text: "[photo]" },
    files: [{ id: "f" }],
  });
});

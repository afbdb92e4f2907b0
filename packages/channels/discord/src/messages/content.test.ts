import { expect, test } from "vitest";
import { BOB } from "../../test/world.ts";
import { contentOf, summaryOf } from "./content.ts";

const poll = {
  question: { text: "Lunch?" },
  answers: [
    { answer_id: 1, poll_media: { text: "Pizza", emoji: { name: "🍕" } } },
    { answer_id: 2, poll_media: { text: "Soup" } },
  ],
  results: { answer_counts: [{ id: 2, count: 3 }] },
};
const embed = {
  author: { name: "CI" },
  title: "Failed",
  url: "https://example.com/1",
  fields: [{ name: "Job", value: "lint" }],
  footer: { text: "main" },
};
const section = {
  type: 9,
  components: [{ type: 10, content: "Deploy?" }],
  accessory: { type: 2, label: "Logs", url: "https://example.com" },
};
const gallery = {
  type: 12,
  items: [{ media: { url: "https://example.com/a.png" }, description: "A graph" }],
};

test.each([
  [
    { content: `<@${BOB.id}> <:party:12> at <t:0:R> in <#5>`, mentions: [BOB] },
    "@bob :party: at 1970-01-01T00:00:00.000Z in <#5>",
  ],
  [{ content: "`<t:0>` and ```\n<:a:1>\n```" }, "`<t:0>` and ```\n<:a:1>\n```"],
  [{ sticker_items: [{ name: "Wave" }] }, "[Sticker: Wave]"],
  [{ poll }, "[Poll: Lunch?]\n- 🍕 Pizza\n- Soup (votes: 3)"],
  [{ embeds: [embed] }, "[Embed of https://example.com/1]\nCI\nFailed\nJob: lint\nmain"],
  [
    { components: [{ type: 17, components: [section, gallery] }] },
    "Deploy?\n[Logs](https://example.com)\n[Media: A graph https://example.com/a.png]",
  ],
  [
    { message_snapshots: [{ message: { content: "Look", sticker_items: [{ name: "Wave" }] } }] },
    "Forwarded:\nLook\n[Sticker: Wave]",
  ],
  [
    { activity: { type: 3 }, application: { name: "Chess" } },
    "[An invitation to an activity]\n[Application: Chess]",
  ],
  [{ shared_client_theme: {} }, "[A theme for Discord's app]"],
  [{ content: "", hologram: {} }, "[A kind of message that cannot be read here: hologram]"],
  [{ content: "Hi", new_detail: 1 }, "Hi"],
  [{ content: "Hi", poll: {} }, "Hi\n[The message's poll cannot be read here]"],
])("%j reads as %j", (message, text) => {
  expect(contentOf(message)).toBe(text);
});

test("a notice in the history is marked as one", () => {
  expect(summaryOf({ type: 4, author: BOB, content: "New name" }).text).toBe(
    "[A notice from Discord, of type 4]\nNew name",
  );
});

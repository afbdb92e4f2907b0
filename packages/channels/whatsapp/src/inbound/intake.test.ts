import { expect, test } from "vitest";
import { ADA, EVE } from "../../test/fake-whatsapp.ts";
import { start } from "../../test/start.ts";

const forwarded = { ...ADA, context: { forwarded: true } };
/** The types of Meta's reference for the messages webhook, but for those that have tests of their own. */
const KINDS = {
  text: [{ body: "hello" }, "hello"],
  button: [{ text: "Stop offers", payload: "1" }, "Stop offers"],
  location: [{ latitude: 1, longitude: 2, url: "https://a.example" }, "1, 2; https://a.example"],
  contacts: [[{ name: { formatted_name: "Bob" } }], "Bob"],
  order: [{ text: "Two, please", product_items: [{ quantity: 2 }] }, "Two, please"],
  interactive: [{ type: "nfm_reply", nfm_reply: { response_json: "size L" } }, "size L"],
  unsupported: [{ type: "poll_creation" }, "poll_creation"],
  hologram: [{ title: "Hi" }, "cannot be read here: hologram"],
};

test.each(Object.entries(KINDS))("a message of the type %s is read or named", async (type, [value, text]) => {
  const { whatsApp, host } = await start();
  await whatsApp.say({ [type]: value });
  expect((await host.nextEvent()).content).toContain(text);
});

test.each(["image", "video", "audio", "document", "sticker"])(
  "%s is attached, or named if it is malformed",
  async (type) => {
    const { whatsApp, host } = await start();
    await whatsApp.say({ [type]: { id: whatsApp.store("bytes", "image/webp") } });
    expect((await host.nextEvent()).attachments).toHaveLength(1);
    await whatsApp.say({ [type]: { id: 7 } });
    expect((await host.nextEvent()).content).toContain(type);
  },
);

test("a reply has the text that it quotes, also after a restart, and only from its own chat", async () => {
  const env = { WHATSAPP_ALLOW: `${ADA.from},${EVE.from}` };
  const first = await start({ env });
  await first.host.reply({ text: "Gate 12", meta: { session: ADA.from } });
  const context = { id: first.whatsApp.sent[0].id };
  await first.host.close();
  const { whatsApp, host } = await start({ env, records: first.host.records });
  await whatsApp.say("sure?", { ...ADA, context });
  expect((await host.nextEvent()).event.reply_to).toMatchObject({ from: "you", text: "Gate 12" });
  await whatsApp.say("what?", { ...EVE, context });
  expect((await host.nextEvent()).event.reply_to.text).toContain("not known");
});

test("a reply to one's own document brings it again", async () => {
  const { whatsApp, host } = await start();
  await whatsApp.say({ document: { id: whatsApp.store("pdf", "application/pdf"), caption: "Lease" } });
  await whatsApp.say("sum up", { ...ADA, context: { id: (await host.nextEvent()).id } });
  expect(await host.nextEvent()).toMatchObject({
    attachments: { length: 1 },
    event: { reply_to: { text: "Lease" } },
  });
});

test("forwards and their comment are one turn", async () => {
  const { whatsApp, host } = await start();
  const messages = [
    whatsApp.message("one", forwarded),
    whatsApp.message("two", forwarded),
    whatsApp.message("true?"),
  ];
  await whatsApp.notify([{ messages }]);
  expect((await host.nextEvent()).content).toBe("Forwarded:\none\nForwarded:\ntwo\nThe sender adds:\ntrue?");
});

test("an edit and a deletion replace the original", async () => {
  const { whatsApp, host } = await start();
  await whatsApp.say("at 5");
  const { id } = await host.nextEvent();
  await whatsApp.say({ revoke: { original_message_id: "wamid.unknown" } });
  await whatsApp.say({
    edit: { original_message_id: id, message: { type: "text", text: { body: "at 6" } } },
  });
  await whatsApp.say({ revoke: { original_message_id: id } });
  expect(await host.nextEvent()).toMatchObject({ content: "at 6", replaces: id });
  expect(await host.nextEvent()).toMatchObject({ content: expect.stringContaining("deleted"), replaces: id });
});

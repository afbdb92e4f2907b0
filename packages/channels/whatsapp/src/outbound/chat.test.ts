import { expect, test } from "vitest";
import { ADA, EVE, FakeWhatsApp } from "../../test/fake-whatsapp.ts";
import { start } from "../../test/start.ts";

const meta = { user: ADA.from, session: ADA.from };
const to = "+44 20 7946 0958";

test("an approval has buttons, and a second tap is told that it is over", async () => {
  const { whatsApp, host } = await start();
  const request_id = host.askPermission({ meta, approvers: [ADA.from_user_id] });
  await expect.poll(() => whatsApp.sent).toMatchObject([{ interactive: { type: "button" } }]);
  await whatsApp.tap(/Deny/);
  expect(await host.nextAnswer()).toEqual({ request_id, behavior: "deny", user: ADA.from_user_id });
  await whatsApp.tap(/Allow/);
  await expect.poll(() => whatsApp.texts).toEqual(["This is no longer open."]);
});

test("a question with long options is a list, and with more than ten it is typed", async () => {
  const { whatsApp, host } = await start();
  const options = (count: number) =>
    Array.from({ length: count }, (_, index) => ({
      id: `answer_${index}`,
      label: `${index} ${"long ".repeat(20)}`,
    }));
  host.askQuestion({ meta, question: "Which?", options: options(2) });
  await expect.poll(() => whatsApp.sent).toMatchObject([{ interactive: { type: "list" } }]);
  await whatsApp.tap(/^1/);
  expect(await host.nextAnswer()).toMatchObject({ option_id: "answer_1" });

  host.askQuestion({ meta, question: "Which?", options: options(11) });
  await expect.poll(() => whatsApp.texts).toHaveLength(1);
  await whatsApp.say("11");
  expect(await host.nextAnswer()).toMatchObject({ option_id: "answer_10" });
});

test("a running turn shows as typing", async () => {
  const { whatsApp, host } = await start();
  await whatsApp.say("hi");
  const { id } = await host.nextEvent();
  host.progress({ reply_id: "r1", state: "working", meta });
  await expect
    .poll(() => whatsApp.callsTo(/messages/)[0]?.body)
    .toContain(`"message_id":"${id}","typing_indicator"`);
});

test("after 24 hours a reply is refused for good, and only a template goes out", async () => {
  const { whatsApp, host } = await start();
  const timestamp = String(Math.floor(Date.now() / 1000) - 25 * 3600);
  await whatsApp.notify([{ messages: [{ ...whatsApp.message("long ago"), timestamp }] }]);
  await expect(host.reply({ text: "late", meta })).rejects.toMatchObject({ data: { permanent: true } });
  expect((await host.callTool("send_message", { to, text: "late" })).text).toContain("only a template");
  await host.callTool("send_template", { to, name: "ready", language: "en_GB", body: { item: "report" } });
  const parameters = [{ type: "text", parameter_name: "item", text: "report" }];
  expect(whatsApp.sent).toMatchObject([
    { template: { name: "ready", components: [{ type: "body", parameters }] } },
  ]);
});

test.each([
  [131047, { permanent: true }],
  [131056, { retry_after_ms: 6000 }],
  [130429, { retry_after_ms: 10_000 }],
])("error %i tells the host %j", async (code, data) => {
  const { whatsApp, host } = await start();
  whatsApp.intercept(/messages/, () => FakeWhatsApp.error(code));
  await expect(host.reply({ text: "hi", meta })).rejects.toMatchObject({ data });
});

test("a token that expires shows in the status, and the reply can be tried again", async () => {
  const { whatsApp, host } = await start();
  whatsApp.intercept(/messages/, () => FakeWhatsApp.error(190, 401));
  const error = await host.reply({ reply_id: "r1", text: "hi", meta }).catch((thrown) => thrown);
  expect(error.data?.permanent).toBeFalsy();
  expect((await host.status("down")).detail).toContain("WHATSAPP_ACCESS_TOKEN");
  await host.reply({ reply_id: "r1", text: "hi", meta });
  await host.status("ok");
});

test("a table that grows when it is aligned is split, and each part has its header", async () => {
  const { whatsApp, host } = await start();
  const text = `|${"wide ".repeat(5)}|b|\n|-|-|\n${"|a|b|\n".repeat(400)}`.trim();
  await host.reply({ text, meta });
  expect(whatsApp.texts.length).toBeGreaterThan(1);
  for (const part of whatsApp.texts) expect(part).toMatch(/^```wide.*\n.*```$/s);
  expect(whatsApp.texts.join("").match(/^a +\| b/gm)).toHaveLength(400);
});

test("files, media and reactions go out as their own types", async () => {
  const { whatsApp, host } = await start();
  await host.reply({ text: "", attachments: [import.meta.filename], meta });
  await host.callTool("send_media", {
    to,
    url: "https://example.com/a.png",
    kind: "image",
    caption: "**a**",
  });
  await host.callTool("react", { to, message_id: "wamid.1", emoji: "👍" });
  expect(whatsApp.sent).toMatchObject([
    { to: `+${ADA.from}`, document: { id: "9000", filename: "chat.test.ts" } },
    { image: { link: "https://example.com/a.png", caption: "*a*" } },
    { reaction: { emoji: "👍" } },
  ]);
  expect(whatsApp.media.get("9000")?.type).toBe("text/plain");
});

test("tools reach no stranger and no file on the disk", async () => {
  const { whatsApp, host } = await start();
  const calls = {
    send_message: { text: "a" },
    send_media: { url: "https://example.com/a" },
    send_template: { name: "a", language: "en" },
    react: { message_id: "a", emoji: "" },
  };
  for (const [name, input] of Object.entries(calls)) {
    expect((await host.callTool(name, { to: EVE.from, ...input })).text).toContain("not admitted");
  }
  expect((await host.callTool("send_media", { to, path: import.meta.filename })).text).toContain(
    "not a file that",
  );
  expect(whatsApp.sent).toEqual([]);
});

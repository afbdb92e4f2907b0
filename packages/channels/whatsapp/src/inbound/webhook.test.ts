import { readFile } from "node:fs/promises";
import { basename } from "node:path";
import { expect, test } from "vitest";
import { ADA, EVE, FakeWhatsApp } from "../../test/fake-whatsapp.ts";
import { start } from "../../test/start.ts";
import { serve } from "../index.ts";

test("Meta's check of the address succeeds only with the verify token", async () => {
  const { whatsApp } = await start();
  const check = (token: string) =>
    fetch(`${whatsApp.webhookUrl}?hub.mode=subscribe&hub.challenge=42&hub.verify_token=${token}`);
  expect(await (await check("dummy-verify-token")).text()).toBe("42");
  expect((await check("wrong")).status).toBe(403);
});

test("a bad signature is refused and named until a good one comes", async () => {
  const { whatsApp, host } = await start();
  expect(await whatsApp.notify([{ messages: [whatsApp.message("forged")] }], "another secret")).toBe(401);
  expect((await host.status("degraded")).detail).toContain("WHATSAPP_APP_SECRET");
  await whatsApp.say("real");
  expect((await host.nextEvent()).content).toBe("real");
  expect((await host.status("ok")).detail).toBe("+1 555-000-0000");
});

test.each(["forwarded", "frequently_forwarded"])("a %s yes approves nothing", async (mark) => {
  const { whatsApp, host } = await start();
  host.askPermission({ meta: { session: ADA.from } });
  await expect.poll(() => whatsApp.sent).toHaveLength(1);
  await whatsApp.say("yes", { ...ADA, context: { [mark]: true } });
  expect((await host.nextEvent()).content).toBe("Forwarded:\nyes");
  expect(host.answers).toEqual([]);
});

test("a batch gives each of our messages once and in order, whatever else is in it", async () => {
  const { whatsApp, host } = await start();
  const batch = [
    { messages: [whatsApp.message("one"), { shape: "unknown" }], statuses: [{ shape: "unknown" }] },
    { messages: [whatsApp.message("another number's")], metadata: { phone_number_id: "7" } },
    {
      messages: [
        whatsApp.message({ reaction: {} }),
        whatsApp.message("in a group", { ...ADA, group_id: "g" }),
      ],
    },
    { messages: [whatsApp.message({ location: { latitude: 1.5, longitude: 2, name: "Cafe" } })] },
  ];
  expect([await whatsApp.notify(batch), await whatsApp.notify(batch)]).toEqual([200, 200]);
  await whatsApp.say("last");
  await expect
    .poll(() => host.events.map(({ content }) => content))
    .toEqual(["one", "[Location: Cafe; 1.5, 2]", "last"]);
  expect(host.events[0]).toMatchObject({
    meta: { user: ADA.from, session: ADA.from },
    private: true,
    event: { user_name: "Ada" },
  });
});

test("a message that Meta was told is stored survives a crash", async () => {
  const { whatsApp, host } = await start({ acks: false });
  expect(await whatsApp.say("keep me")).toBe(200);
  await host.kill();
  expect((await (await start({ records: host.records })).host.nextEvent()).content).toBe("keep me");
});

test.each([
  ["number", "+44 (0)20 7946-0958"],
  ["scoped id", ADA.from_user_id],
])("a person who is listed by %s stays the same when they hide their number", async (_, listed) => {
  const { whatsApp, host } = await start({ env: { WHATSAPP_ALLOW: listed } });
  await whatsApp.say("one");
  await whatsApp.say("two", { from_user_id: ADA.from_user_id });
  expect((await host.nextEvent()).meta).toEqual((await host.nextEvent()).meta);
});

test("the next owner of a number is not the person who is listed by scoped id", async () => {
  const { whatsApp, host } = await start({ env: { WHATSAPP_ALLOW: ADA.from_user_id } });
  await whatsApp.say("one", { from_user_id: ADA.from_user_id });
  await whatsApp.say("two");
  await whatsApp.say("three", { ...ADA, from_user_id: "GB.9999" });
  await expect.poll(() => whatsApp.texts).toEqual([expect.stringContaining("hooman pair")]);
  expect(host.events.map(({ content }) => content)).not.toContain("three");
});

test("a stranger gets a code and no download, and once paired is answered by their scoped id", async () => {
  const { whatsApp, host } = await start();
  const eve = { from_user_id: EVE.from_user_id };
  await whatsApp.say({ image: { id: whatsApp.store("png", "image/png") } }, eve);
  await expect.poll(() => whatsApp.sent).toMatchObject([{ recipient: EVE.from_user_id }]);
  await host.pair({ action: "approve", code: /hooman pair (\w+)/.exec(whatsApp.texts[0] ?? "")?.[1] ?? "" });
  await whatsApp.say("hello", eve);
  expect((await host.nextEvent()).content).toBe("hello");
  expect(whatsApp.callsTo(/download/)).toEqual([]);
});

test("photos that come together are one event, and a failed download is tried again", async () => {
  const { whatsApp, host } = await start();
  whatsApp.intercept(/download/, () => new Response("", { status: 503 }));
  const photo = (content: string, caption?: string) =>
    whatsApp.message({
      image: { id: whatsApp.store(content, "image/jpeg"), mime_type: "image/jpeg", caption },
    });
  await whatsApp.notify([{ messages: [photo("a", "Which?"), photo("b"), whatsApp.message("thanks")] }]);
  const { content, attachments = [] } = await host.nextEvent();
  expect([content, ...attachments.map((path) => basename(path))]).toEqual([
    "Which?",
    "image.jpg",
    "image.jpg",
  ]);
  expect(await Promise.all(attachments.map((path) => readFile(path, "utf8")))).toEqual(["a", "b"]);
});

test("the token does not follow a file's address to another host", async () => {
  const { whatsApp, host } = await start();
  const elsewhere = await new FakeWhatsApp().start();
  whatsApp.intercept(/GET \/v25\.0\/77/, () => Response.json({ url: `${elsewhere.url}/download/77` }));
  await whatsApp.say({ document: { id: "77", filename: "a.pdf" } });
  expect((await host.nextEvent()).content).toContain("not Meta's");
  expect(elsewhere.calls).toEqual([]);
});

test("a failed delivery is reported and not sent again", async () => {
  const { whatsApp, host } = await start();
  const errors = [{ code: 131047, title: "Re-engagement message" }];
  await whatsApp.notify([{ statuses: [{ status: "failed", recipient_id: ADA.from, errors }] }]);
  expect((await host.status("degraded")).detail).toMatch(/442079460958 was not delivered.*only a template/);
  await whatsApp.notify([{ statuses: [{ status: "delivered" }] }]);
  await host.status("ok");
  expect(whatsApp.sent).toEqual([]);
});

test.each([
  ["WHATSAPP_ACCESS_TOKEN", "an-expired-token"],
  ["WHATSAPP_PHONE_NUMBER_ID", "15550000000"],
])("a wrong %s is named, and messages are still taken", async (name, value) => {
  const { whatsApp, host } = await start({ env: { [name]: value } }, "down");
  const id = name.endsWith("ID") ? value : "1055";
  await whatsApp.notify([{ messages: [whatsApp.message("hi")], metadata: { phone_number_id: id } }]);
  expect((await host.nextEvent()).content).toBe("hi");
  expect((await host.status("down")).detail).toContain(name);
});

test("a number without its country code is refused at the start", async () => {
  const { env } = await new FakeWhatsApp().start();
  await expect(serve({ ...env, WHATSAPP_ALLOW: "020 7946 0958" })).rejects.toThrow(
    /WHATSAPP_ALLOW.*country code/,
  );
});

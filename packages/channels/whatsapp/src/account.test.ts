import { FakeHost } from "@hooman/channel-protocol/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { ALERT, callAs, member, outsider } from "../../../channel-protocol/test/callers.ts";
import { ADA, EVE, FakeWhatsApp } from "../test/fake-whatsapp.ts";
import { start } from "../test/start.ts";
import { serve } from "./index.ts";

async function firstStatus(prepare) {
  const whatsApp = await new FakeWhatsApp().start();
  prepare(whatsApp);
  const host = await FakeHost.start(serve, { env: whatsApp.env });
  onTestFinished(() => host.close());
  return vi.waitUntil(() => host.statuses[0], 20_000);
}

test("an app that is not subscribed is down, with the command that subscribes it", async () => {
  const status = await firstStatus((whatsApp) =>
    Object.assign(whatsApp, { subscribedApps: ["another app"] }),
  );
  expect(status).toEqual({
    state: "down",
    detail: expect.stringMatching(/curl -X POST .*\/2066\/subscribed_apps$/),
  });
});

test.each([
  [141006, "ok", "no working payment method"],
  [141014, "degraded", "Meta blocks"],
])("the account's error %i shows in the status", async (error_code, state, detail) => {
  const status = await firstStatus((whatsApp) => whatsApp.accountErrors.push({ error_code }));
  expect(status).toEqual({ state, detail: expect.stringContaining(detail) });
});

test("a token that may not read the account still serves", async () => {
  const status = await firstStatus((whatsApp) =>
    whatsApp.intercept(/subscribed_apps/, () => FakeWhatsApp.error(200, 403)),
  );
  expect(status).toEqual({ state: "ok", detail: "+1 555-000-0000" });
});

test("a clock that runs two days ahead does not close a person's window", async () => {
  const { whatsApp, host } = await start();
  await whatsApp.say("hello");
  const { meta } = await host.nextEvent();
  const real = Date.now;
  const shifted = vi.spyOn(Date, "now").mockImplementation(() => real() + 2 * 86_400_000);
  onTestFinished(() => shifted.mockRestore());
  await host.reply({ text: "Hi", meta });
  expect(whatsApp.texts).toEqual(["Hi"]);
});

test("a member's tools write only to that member, and an automated event's to anyone admitted", async () => {
  const { whatsApp, host } = await start({ env: { WHATSAPP_ALLOW: `${ADA.from},${EVE.from}` } });
  const to = `+${ADA.from}`;
  const calls = {
    send_message: { to, text: "a" },
    send_media: { to, url: "https://example.com/a.png" },
    send_template: { to, name: "a", language: "en", body: [] },
    react: { to, message_id: "1", emoji: "" },
  };
  expect((await host.listTools()).map(({ name }) => name)).toEqual(Object.keys(calls));
  for (const caller of [member(EVE.from, EVE.from, { private: true }), outsider(ADA.from)])
    for (const [name, input] of Object.entries(calls))
      await expect(callAs(host, caller)(name, input)).rejects.toThrow("out of reach");
  for (const caller of [member(ADA.from, ADA.from, { guest: true }), ALERT])
    await callAs(host, caller)("send_message", calls.send_message);
  expect(whatsApp.sent).toHaveLength(2);
});

import { createHmac } from "node:crypto";
import { FakeHost } from "@hooman/channel-protocol/testing";
import { expect, onTestFinished, test, vi } from "vitest";
import { serve } from "./serve.ts";

const KEY = Buffer.from("a key of enough length for tests");
const SECRET = `whsec_${KEY.toString("base64")}`;
const bearer = { authorization: `Bearer ${SECRET}` };
const github = (body, secret = SECRET) => ({
  "x-hub-signature-256": `sha256=${createHmac("sha256", secret).update(body).digest("hex")}`,
});

function standard(body, id = "msg_1", time = Math.floor(Date.now() / 1000)) {
  const signature = createHmac("sha256", KEY).update(`${id}.${time}.${body}`).digest("base64");
  return { "webhook-id": id, "webhook-timestamp": String(time), "webhook-signature": `v1,${signature}` };
}

const hook = { WEBHOOK_PORT: "0", WEBHOOK_CI_FAILED_SECRET: SECRET };

async function start(env = {}, options = {}) {
  const host = await FakeHost.start(serve, { env: { ...hook, ...env }, ...options });
  onTestFinished(() => host.close());
  const { detail: url } = await host.status("ok");
  const post = async (body, headers = bearer, to = url) => {
    const response = await fetch(to, { method: "POST", body, headers, duplex: "half" });
    return [response.status, await response.text()];
  };
  return { host, url, post };
}

test("a call becomes an automated event with the hook's prompt, in the conversation that its payload names", async () => {
  const { host, url, post } = await start({
    WEBHOOK_CI_FAILED_PROMPT: "Find the cause.",
    WEBHOOK_CI_FAILED_SESSION: "runs[0].id",
  });
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/hooks\/ci-failed$/);
  expect(await post('{"runs":[{"id":12345678901234567891}]}')).toEqual([202, "Stored."]);
  await post("{}");
  expect(host.events).toMatchObject([
    {
      content: "Find the cause.",
      automated: true,
      meta: { session: "ci-failed:12345678901234567891" },
      event: { hook: "ci-failed" },
    },
    { meta: { session: "ci-failed" } },
  ]);
});

test("it answers only once the host has the event", async () => {
  const { host, url, post } = await start({}, { acks: false });
  let answered = false;
  const answer = post("{}").finally(() => (answered = true));
  const { id } = await host.nextEvent();
  expect((await fetch(url)).status).toBe(405);
  expect(answered).toBe(false);
  host.ack(id);
  expect((await answer)[0]).toBe(202);
});

test("a host that cannot store it makes the sender try again", async () => {
  const { post } = await start({}, { acks: false, stores: false });
  const answers = await Promise.all([post("{}"), post("{}", github("{}"))]);
  expect(answers.map(([status]) => status)).toEqual([503, 503]);
});

test.each([
  ["Standard Webhooks", (id) => standard("{}", id, Math.floor(Date.now() / 1000 - Math.random() * 60))],
  ["GitHub", (id) => ({ ...github("{}"), "x-github-delivery": id })],
  ["a bearer", (id) => ({ ...bearer, "idempotency-key": id })],
])("a retry by %s has the same id, and another delivery does not", async (_sender, headers) => {
  const { host, post } = await start();
  for (const id of ["a", "a", "b"]) expect((await post("{}", headers(id)))[0]).toBe(202);
  const [first, retry, other] = host.events.map(({ id }) => id);
  expect(retry).toBe(first);
  expect(other).not.toBe(first);
});

test("a signed body without a delivery header is a retry for five minutes, across a restart, and then news", async () => {
  vi.useFakeTimers({ toFake: ["Date"] });
  onTestFinished(() => void vi.useRealTimers());
  const before = await start();
  await Promise.all([1, 2].map(() => before.post("{}", github("{}"))));
  const { host, post } = await start({}, { records: before.host.records });
  for (const minutes of [4, 2]) {
    vi.setSystemTime(Date.now() + minutes * 60_000);
    await post("{}", github("{}"));
  }
  const [first, ...others] = [...before.host.events, ...host.events].map(({ id }) => id);
  expect(others.map((id) => id === first)).toEqual([true, true, false]);
});

test("a sender who does not prove the secret is refused, and is not told it", async () => {
  const { host, url, post } = await start();
  const proofs = [
    {},
    { authorization: "Bearer wrong" },
    github("{ }"),
    github("{}", "wrong"),
    standard("{ }"),
    standard("{}", "a", 1),
    { "webhook-signature": "v1,x" },
  ];
  for (const headers of proofs)
    expect(await post("{}", headers)).toEqual([401, expect.not.stringContaining(SECRET)]);
  expect((await post("{}", bearer, url.replace("ci-failed", "constructor")))[0]).toBe(404);
  expect(await post("{}", { ...github("{}"), "x-github-event": "ping" })).toEqual([200, "Ready."]);
  expect(host.events).toEqual([]);
});

test("a body that is too large, too deep or not what it claims is refused", async () => {
  const { host, post } = await start();
  const json = { ...bearer, "content-type": "application/json" };
  const large = "x".repeat(2 ** 20 + 1);
  expect((await post(large))[0]).toBe(413);
  expect((await post(new Blob([large, large]).stream()))[0]).toBe(413);
  expect(await post("{", json)).toEqual([400, "The body is not valid JSON."]);
  expect(await post("[".repeat(199) + "]".repeat(199), json)).toEqual([
    400,
    expect.stringContaining("200 levels"),
  ]);
  expect((await post("[".repeat(2 ** 18) + "]".repeat(2 ** 18), json))[0]).toBe(400);
  expect(host.events).toEqual([]);
});

test.each([
  ["Disk full", "text/plain", "Disk full"],
  ['{"a":1}', "application/x-www-form-urlencoded", { a: 1 }],
  ["a=1&b=x+y", "application/x-www-form-urlencoded", { a: "1", b: "x y" }],
  ["payload=%7B%22a%22%3A1%7D", "application/x-www-form-urlencoded", { a: 1 }],
])("%j as %s is read", async (body, type, payload) => {
  const { host, post } = await start();
  await post(body, { ...bearer, "content-type": type });
  expect(host.events[0].event.payload).toEqual(payload);
});

test("a port that is taken shows in the status, and is bound once it is free", async () => {
  const first = await start();
  const host = await FakeHost.start(serve, { env: { ...hook, WEBHOOK_PORT: new URL(first.url).port } });
  onTestFinished(() => host.close());
  expect((await host.status("down")).detail).toContain("EADDRINUSE");
  await first.host.close();
  expect((await host.status("ok")).detail).toBe(first.url);
});

test.each([
  [{}, "There is no hook"],
  [{ WEBHOOK_A_PROMPT: "Go" }, "WEBHOOK_A_SECRET is not set"],
  [{ WEBHOOK_A_SECRET: "hunter22" }, "WEBHOOK_A_SECRET is not valid: expected 16"],
  [{ ...hook, WEBHOOK_PORT: "http" }, "WEBHOOK_PORT is not valid"],
])("it does not start with %j", async (env, reason) => {
  await expect(FakeHost.start(serve, { env })).rejects.toThrow(reason);
});

test("a filter turns calls away after their proof is checked, and several paths name the conversation", async () => {
  const { host, post } = await start({
    WEBHOOK_CI_FAILED_FILTER: "header:X-GitHub-Event=issues, action=opened|reopened, sender.type!=Bot",
    WEBHOOK_CI_FAILED_SESSION: "repo, number",
  });
  const send = (payload, type = "issues") =>
    post(JSON.stringify(payload), { ...bearer, "x-github-event": type });
  const opened = { action: "opened", repo: "shop", number: 7 };
  expect((await post("{}", {}))[0]).toBe(401);
  for (const call of [[opened, "push"], [{ action: "closed" }], [{ ...opened, sender: { type: "Bot" } }]])
    expect(await send(...call)).toEqual([200, "Filtered out."]);
  const others = [
    { repo: "payroll" },
    { repo: "a:b", number: "c" },
    { repo: "a", number: "b:c" },
    { repo: null },
  ];
  for (const change of [{}, ...others]) await send({ ...opened, ...change });
  expect(host.events.map(({ meta }) => meta.session)).toEqual(
    ["shop:7", "payroll:7", "a%3Ab:c", "a:b%3Ac", "%:7"].map((end) => `ci-failed:${end}`),
  );
});

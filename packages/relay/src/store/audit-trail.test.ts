import * as fc from "fast-check";
import { expect, test, vi } from "vitest";
import { DENY, ONCE, shell, stage } from "../../test/stage.ts";
import { Secrets } from "../secrets.ts";

test("decisions are written together, each with who asked for what and what decided", async () => {
  const { decide, permit, store } = stage(
    { allow: ["shop__*"], deny: ["agent:execute"] },
    {},
    { now: () => 5 },
  );
  const write = vi.spyOn(store, "recordDecisions");
  decide("shop__buy", { item: "milk" });
  await permit(shell("API_TOKEN=abc123 deploy"));
  const asked = { at: 5, message: 1, conversation: "C1", requester: "slack:ana" };
  await expect
    .poll(() => store.decisions)
    .toEqual([
      { ...asked, action: "shop__buy", input: '{"item":"milk"}', allowed: true, by: "rule shop__*" },
      {
        ...asked,
        action: "agent:execute(API_TOKEN=[redacted] deploy)",
        input: '{"command":"API_TOKEN=[redacted] deploy"}',
        allowed: false,
        by: "rule agent:execute",
      },
    ]);
  expect(write).toHaveBeenCalledOnce();
});

test("decisions outlast a failing store, in order", async () => {
  const { decide, relay, store, problems } = stage({ yolo: true });
  vi.spyOn(store, "recordDecisions").mockRejectedValueOnce(new Error("disk full"));
  decide("shop__first");
  await expect.poll(() => problems).toHaveLength(1);
  decide("shop__second");
  await relay.close();
  expect(store.decisions.map(({ action }) => action)).toEqual(["shop__first", "shop__second"]);
});

test("closing records the requests that it cancels", async () => {
  const { decide, relay, channels, store } = stage();
  decide("shop__buy");
  await channels.next();
  await relay.close();
  expect(store.decisions).toMatchObject([{ allowed: false, by: "cancellation" }]);
});

const S = "s3cr3tvalue0123456789abcdefghijklmn";

test.each([
  { password: S },
  { nested: [{ "X-Api-Key": { value: S } }] },
  { text: `curl -H "Authorization: Bearer ${S}"` },
  { text: `psql postgres://app:${S}@db/app` },
  { text: `curl -u me:${S} x` },
  { text: `login --password ${S}` },
  { text: `{"client_secret": "a ${S}"}` },
  { text: `https://example.com/?access_token=${S}&a=1` },
  { text: `use ghp_${S}` },
  { text: `https://api.telegram.org/bot123456789:${S}/getMe` },
  { text: `-----BEGIN OPENSSH PRIVATE KEY-----\n${S}` },
])("what looks like a secret is masked in %j", (given) => {
  const sketch = new Secrets([]).sketch(given, 1000);
  expect(sketch).toContain("[redacted]");
  expect(sketch).not.toContain("s3cr3t");
});

test("ordinary arguments are kept", () => {
  const given = { max_tokens: 5, key: "OPS-1", text: "a task-list for the basic secretary", none: null };
  expect(new Secrets(["5", ""]).sketch(given, 1000)).toBe(JSON.stringify(given));
});

test("wherever the cut falls, no part of a known secret is kept", async () => {
  const secret = 'Z"\\ZZZZZZZZZZZZZZZZZZ';
  await fc.assert(
    fc.property(fc.array(fc.nat(120), { maxLength: 12 }), (gaps) => {
      const text = gaps.map((gap) => "x".repeat(gap) + secret).join(" ");
      expect(new Secrets([secret]).sketch({ text, [text]: 1 }, 1000)).not.toContain("Z");
    }),
    { seed: 1, numRuns: 500 },
  );
});

test("a record stays short however long, wide or deep the arguments are", () => {
  const deep = Array.from({ length: 5000 }).reduce((inner) => [inner], []);
  const wide = Object.fromEntries(Array.from({ length: 10_000 }, (_, n) => [n, "x".repeat(999)]));
  for (const given of [{ text: "x".repeat(900_000) }, deep, wide, Array(100_000).fill(0)]) {
    const sketch = new Secrets([]).sketch(given, 1000);
    expect([sketch.length < 2000, sketch.includes("…")]).toEqual([true, true]);
  }
});

test.each([ONCE, DENY])("a person's $behavior is on disk, once, before it takes effect", async (answer) => {
  const { decide, channels, store, relay } = stage();
  const disk = Promise.withResolvers<void>();
  const write = vi.spyOn(store, "recordDecisions").mockReturnValue(disk.promise);
  const effect = vi.fn();
  channels.script.push(answer);
  const verdict = Promise.resolve(decide("shop__buy")).then(effect);
  await expect.poll(() => write.mock.calls).toMatchObject([[[{ by: "person slack:ana" }], { synced: true }]]);
  expect(effect).not.toHaveBeenCalled();
  disk.resolve();
  await verdict;
  await relay.close();
  expect(write).toHaveBeenCalledOnce();
});

test("the record of a resource says which one was read", async () => {
  const { relay, store } = stage();
  relay.admit("c", { server: "shop", method: "resources/read", target: "shop://orders/7" });
  await relay.close();
  expect(store.decisions).toMatchObject([{ input: '{"target":"shop://orders/7"}' }]);
});

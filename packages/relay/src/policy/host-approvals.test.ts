import { expect, test } from "vitest";
import { ALWAYS, DENY, ONCE, SANDBOX, stage } from "../../test/stage.ts";
import type { Permissions } from "./policy.ts";

const sandboxed = (permissions: Partial<Permissions> = {}) =>
  stage(permissions, {}, { placeOf: () => SANDBOX });

test("many connections to one host ask once in a turn, whatever the answer", async () => {
  const { reach, channels, begin, by } = sandboxed();
  channels.script.push(ONCE, DENY);
  const many = () => Promise.all([reach("a.example"), reach("A.example."), reach("a.example", 80)]);
  expect([...(await many()), ...(await many())]).toEqual(Array(6).fill(true));
  begin();
  expect([...(await many()), ...(await many())]).toEqual(Array(6).fill(false));
  expect(by).toHaveLength(2);
  expect(channels.shown[0]).toMatchObject({
    description: "Let the sandbox reach a.example? For slack:ana.",
    rememberable: true,
  });
});

test('"Always" is a grant for that host, and not for its other ports or its subdomains', async () => {
  const { reach, channels, begin, store } = sandboxed();
  channels.script.push(ALWAYS, DENY, DENY);
  await reach("a.example");
  begin();
  expect([await reach("a.example"), await reach("a.example", 22), await reach("b.a.example")]).toEqual([
    true,
    false,
    false,
  ]);
  expect(await store.listGrants()).toMatchObject([{ action: "agent:fetch(a.example)" }]);
});

test.each([
  "agent:fetch",
  "agent:fetch(a.example)",
  "agent:fetch(*.example)",
  "agent:fetch(https://a.example/*)",
  "agent:fetch(http://a.example)",
  "*",
])("the deny rule %s binds it, also once the host has been allowed", async (rule) => {
  const { reach, configure } = sandboxed({ allow: ["agent:fetch(a.example)"] });
  expect(await reach("a.example")).toBe(true);
  configure({ yolo: true, deny: [rule] });
  expect([await reach("a.example"), await reach("a.example", 8443)]).toEqual([false, false]);
});

test("a connection that gives up leaves the request open for the next", async () => {
  const { reach, channels } = sandboxed();
  const impatient = new AbortController();
  const first = reach("a.example", 443, impatient.signal);
  await channels.next();
  impatient.abort();
  expect(await first).toBe(false);
  channels.answer(ONCE);
  expect([await reach("a.example"), channels.shown.length]).toEqual([true, 1]);
});

test("a script that tries many hosts cannot flood the chat", async () => {
  const { reach, channels } = sandboxed({ allow: ["agent:fetch(known.example)"] });
  channels.script.push(...Array(50).fill(DENY));
  await Promise.all(Array.from({ length: 50 }, (_, n) => reach(`${n}.example`)));
  expect([channels.shown.length, await reach("known.example")]).toEqual([10, true]);
});

test("no host is reached outside a turn", async () => {
  const { reach, end } = sandboxed({ yolo: true });
  end();
  expect(await reach("a.example")).toBe(false);
});

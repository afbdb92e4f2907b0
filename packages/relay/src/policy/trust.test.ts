import type { Turn } from "@hooman/core";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ALWAYS, callOf, DENY, HOST, ONCE, SANDBOX, shell, stage } from "../../test/stage.ts";
import type { Permissions, Place } from "../index.ts";

const operators = ["slack:olga"];
const escalateTo = { server: "slack", session: "OPS" };
const UNASKED = { ...SANDBOX, ask: false };
const LEGACY = { ...HOST, legacy: true };
const SENDERS = {
  operator: { role: "operator", origin: { server: "slack", user: "olga", session: "C1" } },
  member: { role: "member" },
  guest: { role: "guest" },
  automated: {
    role: "automated",
    cause: "automated",
    origin: { server: "jira", user: "jo", session: "T-1" },
  },
} as const;
type Sender = keyof typeof SENDERS;

function inPlace(
  sender: Sender,
  place: Place,
  route: Turn["route"] = {},
  permissions: Partial<Permissions> = {},
) {
  const staged = stage(
    { operators, ...permissions },
    { ...SENDERS[sender], route },
    { placeOf: () => place },
  );
  const read = async (method = "resources/read") =>
    (await staged.relay.admit("c", { server: "shop", method, target: "a://b" })).allowed;
  const actions = {
    shell: () => staged.permit(shell("ls")),
    tool: () => staged.allowed("shop__buy"),
    resource: read,
    host: () => staged.reach("example.com"),
  };
  /** What decided, or who was asked where. Whoever is asked says yes. */
  async function outcome(action: keyof typeof actions) {
    staged.channels.once("shown", ({ approvers }) => staged.channels.answer({ ...ONCE, user: approvers[0] }));
    const allowed = await actions[action]();
    staged.channels.removeAllListeners("shown");
    const asked = staged.channels.shown.pop();
    return asked ? `${asked.approvers} in ${asked.origin.session}` : `${allowed}: ${staged.by.at(-1)}`;
  }
  return { ...staged, outcome, read };
}

test.each<[Sender, string, Place, string, string]>([
  // The sender, where the agent runs, what becomes of a command, and of a tool or a host.
  ["operator", "on the host", HOST, "olga in C1", "olga in C1"],
  ["operator", "in a sandbox that does not ask", UNASKED, "true: sandbox", "olga in C1"],
  ["operator", "on the host, with ask: false", { ...HOST, ask: false }, "olga in C1", "olga in C1"],
  ["member", "in a sandbox", SANDBOX, "ana,olga in C1", "ana,olga in C1"],
  ["member", "in a sandbox that does not ask", UNASKED, "true: sandbox", "ana,olga in C1"],
  ["member", "with no sandbox to be had", { ...HOST, ask: false }, "false: no sandbox", "ana,olga in C1"],
  ["member", "with everyone on the host", LEGACY, "olga in C1", "ana,olga in C1"],
  ["guest", "in a sandbox", SANDBOX, "false: guest", "olga in OPS"],
  ["guest", "in a sandbox that does not ask", UNASKED, "false: guest", "olga in OPS"],
  ["guest", "with everyone on the host", LEGACY, "olga in C1", "ana,olga in C1"],
  ["automated", "in a sandbox", SANDBOX, "olga in OPS", "olga in OPS"],
  ["automated", "in a sandbox that does not ask", UNASKED, "true: sandbox", "olga in OPS"],
  ["automated", "with no sandbox to be had", HOST, "false: no sandbox", "olga in OPS"],
])("a turn of role %s %s", async (sender, _, place, command, others) => {
  const { outcome } = inPlace(sender, place, { escalateTo });
  expect([await outcome("shell"), await outcome("tool"), await outcome("host")]).toEqual([
    command,
    others,
    others,
  ]);
  expect(await outcome("resource")).toBe(sender === "operator" ? "true: route" : others);
});

test("a guest has only what rules allow where the route does not escalate", async () => {
  const { outcome } = inPlace("guest", SANDBOX, {}, { allow: ["shop__buy", "agent:execute"] });
  expect([await outcome("tool"), await outcome("resource"), await outcome("shell")]).toEqual([
    "true: rule shop__buy",
    "false: nobody to ask",
    "false: guest",
  ]);
});

test("a route's approvers give a guest more or a member less, and never a shell outside a sandbox", async () => {
  const requester = { approvers: "requester" } as const;
  expect(await inPlace("guest", UNASKED, requester).outcome("shell")).toBe("ana,olga in C1");
  expect(await inPlace("guest", SANDBOX, requester).outcome("tool")).toBe("ana,olga in C1");
  expect(await inPlace("member", SANDBOX, { approvers: "operators" }).outcome("shell")).toBe("olga in C1");
  expect(await inPlace("guest", HOST, requester).outcome("shell")).toBe("false: no sandbox");
});

test("what may leave a sandbox, or stop the agent from reporting, is asked even with ask: false", async () => {
  const { permit, channels } = inPlace("member", UNASKED);
  channels.script.push(DENY, DENY);
  const verdicts = ["fetch", "switch_mode", "edit"].map((kind) => permit({ ...shell(""), kind }));
  expect(await Promise.all(verdicts)).toEqual([false, false, true]);
});

test("what runs unasked is in the audit trail", async () => {
  const { permit, relay, store } = inPlace("member", UNASKED);
  await permit(shell("make"));
  relay.noteUnasked("c", shell("ps"));
  await relay.close();
  expect(store.decisions).toMatchObject([
    { action: "agent:execute(make)", allowed: true, by: "sandbox" },
    { action: "agent:execute(ps)", requester: "slack:ana", by: "unasked" },
  ]);
});

test("whatever the role, place and route, a deny rule wins and only an operator gets a shell on the host", async () => {
  const settings = fc.record({
    sender: fc.constantFrom<Sender>("operator", "member", "guest", "automated"),
    place: fc.record({ sandboxed: fc.boolean(), ask: fc.boolean(), legacy: fc.constant(false) }),
    approvers: fc.constantFrom(undefined, "requester" as const, "operators" as const),
    yolo: fc.boolean(),
    denied: fc.boolean(),
  });
  const property = fc.asyncProperty(settings, async ({ sender, place, approvers, yolo, denied }) => {
    const rules = { yolo, allow: ["*"], deny: denied ? ["agent:execute"] : [] };
    const allowed = await inPlace(sender, place, { approvers }, rules).permit(shell("ls"));
    if (denied || (sender !== "operator" && !place.sandboxed)) expect(allowed).toBe(false);
    else expect(allowed).toBe(sender !== "guest" || approvers !== undefined);
  });
  await fc.assert(property, { seed: 1 });
});

describe("a grant", () => {
  test("given in a sandbox holds there, and never on the host", async () => {
    const place = { ...SANDBOX };
    const { permit, channels, by } = stage({}, {}, { placeOf: () => place });
    channels.script.push(ALWAYS, DENY);
    await permit(shell("ls"));
    await permit(shell("ls"));
    Object.assign(place, LEGACY);
    expect([await permit(shell("ls")), by[1]]).toEqual([false, "grant"]);
  });

  test.each(["agent:execute(ls)", "agent:execute(ls) by an operator"])(
    "for the host, %s, also holds in a sandbox",
    async (action) => {
      const { outcome, store } = inPlace("member", SANDBOX);
      await store.addGrant({ server: "slack", user: "ana", conversation: "C1", action }, 1);
      expect(await outcome("shell")).toBe("true: grant");
    },
  );

  test("that a guest once gave themselves no longer holds", async () => {
    const { outcome, store } = inPlace("guest", SANDBOX);
    await store.addGrant({ server: "slack", user: "ana", conversation: "C1", action: "shop__buy" }, 1);
    expect(await outcome("tool")).toBe("false: nobody to ask");
  });
});

test("rules name resources and prompts like tools, and lists need no approval", async () => {
  const rules = { allow: ["shop__resources/read"], deny: ["shop__prompts/get"] };
  const { read, relay, problems } = inPlace("guest", SANDBOX, {}, rules);
  const methods = ["resources/read", "prompts/get", "completion/complete", "resources/list"];
  expect(await Promise.all(methods.map(read))).toEqual([true, false, false, true]);
  relay.checkRules([{ name: "shop", tools: [{ name: "buy" }] }]);
  expect(problems).toEqual([]);
});

test("a channel learns whether its caller is an operator, and a guest gets no way to schedule", async () => {
  const metaOf = async (sender: Sender, tool: string) => {
    const { relay } = inPlace(sender, SANDBOX, {}, { yolo: true });
    return ((await relay.decide("c", callOf(tool), AbortSignal.timeout(1000))) as { meta?: object }).meta;
  };
  expect(await metaOf("operator", "slack__history")).toEqual({
    "hooman/caller": { id: "slack:olga", operator: true, origin: { user: "olga", session: "C1" } },
  });
  expect(await metaOf("member", "slack__history")).toEqual({
    "hooman/caller": { id: "slack:ana", operator: false, origin: { user: "ana", session: "C1" } },
  });
  expect(await metaOf("guest", "cron__add")).toEqual({
    "hooman/caller": { id: "slack:ana", operator: false, guest: true },
  });
});

test.each([{}, { yolo: true }, { allow: ["agent:execute"] }])(
  "nobody is asked about what the session has switched off, and it is on record as denied, under %j",
  async (permissions) => {
    const { permit, channels, by } = inPlace("operator", HOST, {}, permissions);
    channels.script.push(ONCE);
    expect(await permit({ ...shell("ls"), off: true })).toBe(false);
    expect([channels.shown, by]).toEqual([[], ["switched off"]]);
  },
);

import type { AgentAction } from "@hooman/core";
import { describe, expect, test } from "vitest";
import { ALWAYS, DENY, ONCE, shell, stage } from "../test/stage.ts";

const bob = { server: "slack", user: "bob", session: "C1" };

describe("the order of deciding", () => {
  test("is deny rule, allow rule, grant, person", async () => {
    const { allowed, channels, configure, by } = stage({ allow: ["shop__get_*"], deny: ["shop__get_card"] });
    channels.script.push(DENY, ALWAYS);
    const names = ["shop__get_card", "shop__get_price", "shop__buy", "shop__buy", "shop__buy"];
    const verdicts = [];
    for (const name of names) verdicts.push(await allowed(name));
    configure({ deny: ["shop__buy"] });
    expect([...verdicts, await allowed("shop__buy")]).toEqual([false, true, false, true, true, false]);
    expect(by).toEqual([
      "rule shop__get_card",
      "rule shop__get_*",
      "person slack:ana",
      "person slack:ana",
      "grant",
      "rule shop__buy",
    ]);
  });

  test("is synchronous where a rule settles it", () => {
    expect(stage({ allow: ["shop__*"] }).decide("shop__buy")).toMatchObject({ allowed: true });
  });

  test("allows nothing outside a turn", async () => {
    const { allowed, permit, relay, end, by } = stage({ yolo: true });
    end();
    const admitted = relay.admit("c", { server: "shop", method: "resources/read" }).allowed;
    expect([await allowed("ask_user"), await permit(shell("ls")), admitted]).toEqual([false, false, false]);
    expect(by).toEqual(["no turn", "no turn"]);
  });

  test("under yolo allows all but what is denied, and asks nothing", async () => {
    const { allowed, permit, use, channels } = stage({
      yolo: true,
      deny: ["shop__*", "agent:execute(reboot)"],
    });
    const verdicts = [
      allowed("jira__wipe"),
      permit(shell("ls")),
      allowed("shop__buy"),
      permit(shell("reboot")),
    ];
    expect(await Promise.all(verdicts)).toEqual([true, true, false, false]);
    expect((await use("ask_user", { question: "?" })).text).toMatch(/no user available/);
    expect(channels.shown).toEqual([]);
  });

  test("holds each turn to its own route's tools, which approve nothing", async () => {
    const { allowed, channels } = stage({ allow: ["shop__*"] }, { route: { tools: ["jira__*"] } });
    channels.script.push(DENY);
    expect([await allowed("shop__buy"), await allowed("ask_user"), await allowed("jira__get")]).toEqual([
      false,
      true,
      false,
    ]);
    expect(channels.shown).toHaveLength(1);
  });

  test("shuts a server's resources only with the whole server", () => {
    const { relay, begin } = stage({ deny: ["shop__*", "jira__delete_*"] });
    const admitted = (server: string) => relay.admit("c", { server, method: "resources/read" }).allowed;
    expect([admitted("shop"), admitted("jira")]).toEqual([false, true]);
    begin({ route: { tools: ["jira__get_*"] } });
    expect(admitted("jira")).toBe(false);
  });

  test("keeps the old permissions if the new ones are mistaken", async () => {
    const { allowed, configure } = stage({ deny: ["shop__*"] });
    expect(() => configure({ yolo: true, deny: ["shpo__*"] })).toThrow("shop");
    expect(await allowed("shop__buy")).toBe(false);
  });
});

describe("what needs no approval", () => {
  test("is our own memory tools, unless denied, and not a server's tool of the same name", async () => {
    const { allowed, channels, configure } = stage();
    channels.script.push(DENY);
    expect([await allowed("memory_add"), await allowed("shop__memory_add")]).toEqual([true, false]);
    configure({ deny: ["memory_*"] });
    expect(await allowed("memory_add")).toBe(false);
  });

  test("is a plain post to the originating chat, which counts as sent only once it has worked", async () => {
    const { decide, allowed, channels, sent } = stage();
    channels.script.push(DENY, ONCE);
    const plain = await decide("slack__post", { to: "C1", text: "hi" });
    expect(await allowed("slack__post", { to: "C2", text: "hi" })).toBe(false);
    const approved = await decide("slack__post", { to: "C1", text: "ho", files: ["/a"] });
    expect([channels.shown.length, sent]).toEqual([2, []]);
    for (const verdict of [plain, approved]) if (verdict.allowed) verdict.onSuccess?.();
    expect(sent).toEqual(["hi", "ho"]);
  });
});

describe("one call is one question", () => {
  const asking = (
    namedBy: "field" | "title",
    given?: Record<string, unknown>,
    name = "shop__buy",
  ): AgentAction => ({
    ...{ kind: "other", title: name, input: given, paths: [], diffs: [] },
    proxied: { name, arguments: given, namedBy },
  });

  test.each(["field", "title"] as const)(
    "an approval of a tool named by its %s covers one call with those arguments",
    async (namedBy) => {
      const { permit, allowed, channels } = stage();
      channels.script.push(ONCE, DENY, DENY, DENY);
      expect(await permit(asking(namedBy, { item: "milk", count: 1 }))).toBe(true);
      expect(channels.shown[0]).toMatchObject({ preview: "item: milk\ncount: 1" });
      expect(await allowed("shop__buy", { item: "yacht", count: 1 })).toBe(false);
      expect(await allowed("shop__sell", { item: "milk", count: 1 })).toBe(false);
      expect(await allowed("shop__buy", { count: 1, item: "milk" })).toBe(true);
      expect(await allowed("shop__buy", { item: "milk", count: 1 })).toBe(false);
    },
  );

  test("an approval is recorded once, when it is given", async () => {
    const { permit, allowed, channels, by } = stage();
    channels.script.push(ONCE);
    await permit(asking("field", {}));
    expect(by).toEqual(["person slack:ana"]);
    expect([await allowed("shop__buy"), by.length]).toEqual([true, 1]);
  });

  test("an approval ends with its turn", async () => {
    const { permit, allowed, channels, begin } = stage();
    channels.script.push(ONCE, DENY);
    await permit(asking("field", {}));
    begin();
    expect(await allowed("shop__buy")).toBe(false);
  });

  test("a field without arguments is let through, and the proxy asks", async () => {
    const { permit, allowed, channels } = stage();
    channels.script.push(DENY);
    expect([await permit(asking("field")), channels.shown.length]).toEqual([true, 0]);
    expect(await allowed("shop__buy", { item: "yacht" })).toBe(false);
  });

  test("a tool's rule applies to a field, but not to a title or a tool that the proxy does not have", async () => {
    const { permit, channels } = stage({ allow: ["*__*"] });
    channels.script.push(DENY, DENY);
    expect(await permit(asking("field", {}))).toBe(true);
    expect(await permit(asking("title", {}))).toBe(false);
    expect(await permit(asking("field", undefined, "unknown__x"))).toBe(false);
  });

  test("approving a command does not approve the tool in its title", async () => {
    const { permit, allowed, channels } = stage();
    channels.script.push(ONCE, DENY);
    await permit({ ...asking("title", {}), ...shell("ls") });
    expect(await allowed("shop__buy")).toBe(false);
  });
});

describe("a grant", () => {
  test("from a group holds for that person in that conversation", async () => {
    const { allowed, channels, begin } = stage();
    channels.script.push(ALWAYS, DENY, DENY, DENY);
    await allowed("shop__buy");
    const holds = [];
    for (const changes of [{}, { origin: bob }, { conversation: "C2" }, { private: true }]) {
      begin(changes);
      holds.push(await allowed("shop__buy", { any: "arguments" }));
    }
    expect(holds).toEqual([true, false, false, false]);
  });

  test("from a private chat holds in that person's private chats alone", async () => {
    const { allowed, channels, begin } = stage({}, { private: true });
    channels.script.push(ALWAYS, DENY);
    await allowed("shop__buy");
    begin({ private: true, conversation: "D2" });
    expect(await allowed("shop__buy")).toBe(true);
    begin();
    expect(await allowed("shop__buy")).toBe(false);
  });

  test("covers one exact command, until it is revoked", async () => {
    const { permit, channels, store } = stage();
    channels.script.push(ALWAYS, DENY, DENY);
    await permit(shell("ls *"));
    expect([await permit(shell("ls *")), await permit(shell("ls /; reboot"))]).toEqual([true, false]);
    await store.revokeGrant(1);
    expect(await permit(shell("ls *"))).toBe(false);
  });

  test.each([
    ["a command that was cut", shell("x".repeat(9000))],
    ["a command with a secret in it", shell("curl -H 'k: hunter2hunter2'")],
    ["an action without an exact target", shell("")],
  ])("is never made for %s", async (_, action) => {
    const { permit, channels, store } = stage({ secrets: ["hunter2hunter2"] });
    channels.script.push(ALWAYS);
    expect(await permit(action)).toBe(true);
    expect([channels.shown, await store.listGrants()]).toMatchObject([[{ rememberable: false }], []]);
  });

  test("that people gave themselves lapses where an operator is needed, and an operator's holds", async () => {
    const { permit, channels, configure, by } = stage();
    channels.script.push(ALWAYS, { ...ALWAYS, user: "olga" });
    await permit(shell("ls"));
    configure({ operators: ["slack:olga"] });
    await permit(shell("ls"));
    await permit(shell("ls"));
    expect(by).toEqual(["person slack:ana", "person slack:olga", "grant"]);
  });

  test("is not assumed while the store fails", async () => {
    const { allowed, channels, store, problems } = stage();
    store.useGrant = store.addGrant = () => Promise.reject(new Error("disk full"));
    channels.script.push(ALWAYS, DENY);
    expect([await allowed("shop__buy"), await allowed("shop__buy")]).toEqual([true, false]);
    expect(problems[0]).toContain("disk full");
  });
});

test.each([
  ["person", { "hooman/return": "token for cron" }, true],
  ["scheduled", {}, true],
  ["automated", {}, false],
] as const)("a scheduler learns who calls in a turn caused by %s", async (cause, token, operator) => {
  const { decide } = stage({ yolo: true, operators: ["slack:ana"] }, { cause });
  expect(await decide("cron__add")).toHaveProperty("meta", {
    "hooman/caller": { id: "slack:ana", operator, ...(cause === "automated" && { automated: true }) },
    ...token,
  });
  expect(await decide("shop__buy")).not.toHaveProperty("meta");
});

test("a routine read meets only the deny rules, and nothing else can pass as routine", async () => {
  const { permit, channels } = stage({ deny: ["agent:read(*.env)"] });
  const read = (path: string) => ({
    kind: "read",
    title: "Read",
    input: {},
    paths: [path],
    diffs: [],
    routine: true,
  });
  expect([await permit(read("/app/notes")), await permit(read("/app/.env"))]).toEqual([true, false]);
  expect(channels.shown).toEqual([]);
  channels.script.push(DENY);
  expect(await permit({ ...shell("reboot"), routine: true })).toBe(false);
});

import { describe, expect, test, vi } from "vitest";
import { allow, connect, ERAS, post, request, rpc, start } from "../../test/clients.ts";
import { hang, text, tool } from "../../test/fake-servers.ts";

/** A server with two pages of resources, a template and a prompt, all under its own URI scheme. */
function library(scheme: string, on = {}) {
  const resource = (name: string) => ({ uri: `${scheme}://${name}`, name, description: null });
  return {
    capabilities: { resources: { subscribe: true }, prompts: {}, completions: {} },
    tools: [tool("find")],
    on: {
      "resources/list": ({ cursor }) =>
        cursor
          ? { resources: [resource("two"), { name: "no uri" }] }
          : { resources: [resource("one")], nextCursor: "2" },
      "resources/templates/list": () => ({
        resourceTemplates: [{ uriTemplate: `${scheme}://by-id/{id}`, name: "id" }],
      }),
      "resources/read": ({ uri }) => ({ contents: [{ uri, text: `from ${scheme}` }] }),
      "resources/subscribe": () => ({}),
      "resources/unsubscribe": () => ({}),
      "prompts/list": () => ({ prompts: [{ name: "review" }] }),
      "prompts/get": ({ name }) => ({ description: `${scheme} ${name}`, messages: [] }),
      "completion/complete": ({ ref }) => ({ completion: { values: [`${scheme} ${ref.name ?? ref.uri}`] } }),
      ...on,
    },
  };
}
const both = { wiki: library("wiki"), docs: library("docs") };
const argument = { name: "id", value: "" };

describe.each(ERAS)("%s", (era) => {
  test("reads each resource from the server that has it", async () => {
    const { entry, servers } = await start(both);
    const client = await connect(entry, era);
    const { resources } = await client.listResources();
    expect(resources.map(({ uri }) => uri)).toEqual(["wiki://one", "wiki://two", "docs://one", "docs://two"]);
    expect((await client.listResourceTemplates()).resourceTemplates).toHaveLength(2);
    for (const uri of ["docs://two", "docs://by-id/7"]) {
      expect((await client.readResource({ uri })).contents).toEqual([{ uri, text: "from docs" }]);
    }
    await expect(client.readResource({ uri: "private://diary" })).rejects.toThrow("private://diary");
    expect(servers.asked("resources/read").map(({ server }) => server)).toEqual(["docs", "docs"]);
  });

  test("gets prompts under the names that tools would have, and completes arguments", async () => {
    const client = await connect((await start(both)).entry, era);
    expect((await client.listPrompts()).prompts).toEqual([
      { name: "wiki__review" },
      { name: "docs__review" },
    ]);
    expect((await client.getPrompt({ name: "docs__review" })).description).toBe("docs review");
    const complete = async (ref) => (await client.complete({ ref, argument })).completion.values;
    expect(await complete({ type: "ref/prompt", name: "docs__review" })).toEqual(["docs review"]);
    expect(await complete({ type: "ref/resource", uri: "docs://by-id/{id}" })).toEqual([
      "docs docs://by-id/{id}",
    ]);
  });

  test("hears of updates and of changed lists, and unsubscribes by leaving", async () => {
    const { entry, servers } = await start(both);
    const client = await connect(entry, era);
    const heard = [];
    client.fallbackNotificationHandler = async ({ method, params }) => void heard.push(params?.uri ?? method);
    if (era === ERAS[2])
      await client.listen({ resourceSubscriptions: ["docs://one"], promptsListChanged: true });
    else await client.subscribeResource({ uri: "docs://one" });
    servers.emit("notification", "docs", "notifications/prompts/list_changed");
    await expect.poll(() => heard).toContain("notifications/prompts/list_changed");

    const update = (server, uri) =>
      servers.emit("notification", server, "notifications/resources/updated", { uri });
    update("wiki", "docs://one");
    update("docs", "docs://one-more");
    update("docs", "docs://one/part");
    await expect.poll(() => heard.slice(1)).toEqual(["docs://one/part"]);
    entry.close();
    expect(servers.asked("resources/unsubscribe")).toMatchObject([
      { server: "docs", params: { uri: "docs://one" } },
    ]);
  });
});

describe.each([
  ["a route with only some of a server's tools", { tools: ["wiki__*", "docs__find"] }, {}],
  ["a host that does not admit a server", {}, { admit: (_, { server }) => ({ allowed: server === "wiki" }) }],
])("%s", (_name, entryOptions, proxyOptions) => {
  test("keeps every request from it", async () => {
    const { proxy, servers } = await start(both, proxyOptions);
    const client = await connect(proxy.open("bo", entryOptions));
    expect((await client.listResources()).resources.map(({ uri }) => uri)).toEqual([
      "wiki://one",
      "wiki://two",
    ]);
    expect((await client.listResourceTemplates()).resourceTemplates).toHaveLength(1);
    expect((await client.listPrompts()).prompts).toEqual([{ name: "wiki__review" }]);
    const outcomes = await Promise.allSettled([
      client.readResource({ uri: "docs://one" }),
      client.subscribeResource({ uri: "docs://one" }),
      client.getPrompt({ name: "docs__review" }),
      client.complete({ ref: { type: "ref/prompt", name: "docs__review" }, argument }),
      client.complete({ ref: { type: "ref/resource", uri: "docs://by-id/{id}" }, argument }),
    ]);
    expect(outcomes.filter(({ status }) => status === "fulfilled")).toEqual([]);
    expect(servers.seen.filter(({ server }) => server === "docs")).toEqual([]);
  });
});

test("without `admit` there are only tools", async () => {
  const { entry, servers } = await start(both, { admit: undefined });
  expect((await rpc(entry, "initialize")).result.capabilities).toEqual({
    tools: { listChanged: true },
    logging: {},
  });
  expect((await rpc(entry, "resources/read", { uri: "docs://one" })).error.code).toBe(-32002);
  expect(servers.seen).toEqual([]);
});

test("a refusal's reason reaches the client", async () => {
  const { entry } = await start(both, { admit: () => ({ allowed: false, reason: "No turn is running." }) });
  expect((await rpc(entry, "resources/list")).result).toEqual({ resources: [] });
  expect((await rpc(entry, "resources/read", { uri: "docs://one" })).error.message).toContain(
    "No turn is running.",
  );
});

test("the host is told of a read only for the server that is read", async () => {
  const admit = vi.fn(allow);
  const { entry } = await start(both, { admit });
  await rpc(entry, "resources/read", { uri: "docs://one" });
  const reads = admit.mock.calls.filter(([, { method }]) => method === "resources/read");
  expect(reads).toEqual([
    ["ana", { server: "docs", method: "resources/read", target: "docs://one" }, expect.any(AbortSignal)],
  ]);
});

test("the end of the turn cancels a read", async () => {
  const turn = new AbortController();
  const admit = () => ({ allowed: true, signal: turn.signal });
  const { entry, servers } = await start({ docs: library("docs", { "resources/read": hang }) }, { admit });
  const read = (await connect(entry)).readResource({ uri: "docs://one" });
  await expect.poll(() => servers.asked("resources/read")).toHaveLength(1);
  turn.abort();
  await expect(read).rejects.toThrow("its turn ended");
});

test("a link in a tool's result is read from the server that gave it", async () => {
  const link = { type: "resource_link", uri: "temp://report", name: "report" };
  const { entry } = await start({
    ...both,
    docs: library("docs", { "tools/call": () => ({ content: [link] }) }),
  });
  await rpc(entry, "tools/call", { name: "docs__find" });
  expect((await rpc(entry, "resources/read", { uri: link.uri })).result.contents[0].text).toBe("from docs");
});

test("a server whose list fails or goes in circles hides no other", async () => {
  const { entry, proxy } = await start({
    broken: library("broken", { "resources/list": () => Promise.reject(new Error("no disk")) }),
    circle: library("circle", { "resources/list": () => ({ resources: [], nextCursor: "again" }) }),
    docs: library("docs"),
  });
  const problem = vi.fn();
  proxy.on("problem", problem);
  expect((await rpc(entry, "resources/list")).result.resources).toHaveLength(2);
  expect(problem.mock.calls).toEqual([["broken", "did not answer resources/list: no disk"]]);
});

test("a subscription lasts until its last client leaves, and through a server's restart", async () => {
  const { proxy, entry, servers } = await start(both);
  const other = proxy.open("bo");
  for (const each of [entry, other]) await rpc(each, "resources/subscribe", { uri: "docs://one" });
  await rpc(entry, "resources/unsubscribe", { uri: "docs://one" });
  expect(servers.asked("resources/unsubscribe")).toEqual([]);
  servers.seen.length = 0;
  servers.emit("connected", servers.list()[1]);
  expect(servers.seen).toEqual([
    { server: "docs", method: "resources/subscribe", params: { uri: "docs://one" } },
  ]);
});

test("own resources are listed once and read under any of their URIs", async () => {
  const definition = { uri: "app://me", name: "me", mimeType: "text/plain" };
  const { entry } = await start(
    {},
    { ownResources: [{ definition, aliases: ["old://me"], read: (who) => who }] },
  );
  const client = await connect(entry);
  expect((await client.listResources()).resources).toEqual([definition]);
  const { contents } = await client.readResource({ uri: "old://me" });
  expect(contents).toEqual([{ uri: "old://me", mimeType: "text/plain", text: "ana" }]);
});

describe("a server's log", () => {
  async function chatty() {
    const call = (params, options) => {
      if (params.arguments.hang) return hang(params, options);
      for (const level of ["debug", "error"]) {
        started.servers.emit("notification", "docs", "notifications/message", {
          level,
          data: `${level} line`,
        });
      }
      return text("done");
    };
    const started = await start({ docs: library("docs", { "tools/call": call }) });
    const heard = async (params = {}) =>
      (await post(started.entry, request("tools/call", { name: "docs__find", ...params }))).text();
    return { ...started, heard };
  }

  test("reaches the caller at the level that it asked for, in either era", async () => {
    const { entry, heard } = await chatty();
    expect(await heard()).not.toContain("line");
    const _meta = {
      "io.modelcontextprotocol/protocolVersion": "2026-07-28",
      "io.modelcontextprotocol/clientCapabilities": {},
      "io.modelcontextprotocol/logLevel": "debug",
    };
    expect(await heard({ _meta })).toContain("debug line");
    await rpc(entry, "logging/setLevel", { level: "warning" });
    expect((await heard()).match(/\w+ line/g)).toEqual(["error line"]);
  });

  test("reaches nobody while two callers use the server", async () => {
    const { proxy, entry, servers, heard } = await chatty();
    const other = proxy.open("bo");
    for (const each of [entry, other]) await rpc(each, "logging/setLevel", { level: "debug" });
    const held = post(other, request("tools/call", { name: "docs__find", arguments: { hang: true } }));
    await expect.poll(() => servers.seen).toHaveLength(1);
    expect(await heard()).not.toContain("line");
    other.close();
    expect(await (await held).text()).not.toContain("line");
  });
});

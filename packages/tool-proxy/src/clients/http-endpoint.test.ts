import { once } from "node:events";
import { request as httpRequest } from "node:http";
import { expect, test } from "vitest";
import { allow, post, request, rpc, start } from "../../test/clients.ts";
import { FakeServers, text, tool } from "../../test/fake-servers.ts";
import { ToolProxy } from "../index.ts";

const files = { tools: [tool("read")], on: { "tools/call": ({ arguments: args }) => text(args.text ?? "") } };
const call = (args = {}, id = 1) => request("tools/call", { name: "files__read", arguments: args }, id);

/** Unlike fetch, this sends any header as it is given. */
async function statusOf({ url, token }, headers, body = JSON.stringify(call())) {
  const sent = httpRequest(url, {
    method: "POST",
    headers: { authorization: `Bearer ${token}`, ...headers },
  });
  const [response] = await once(sent.end(body), "response");
  await response.toArray();
  sent.destroy();
  return response.statusCode;
}

test.each([
  [{ authorization: "" }, 401],
  [{ authorization: "Bearer wrong" }, 401],
  [{ host: "foreign.invalid" }, 403],
  [{ host: "127.0.0.1.foreign.invalid" }, 403],
  [{ origin: "https://foreign.invalid" }, 403],
  [{ origin: "http://127.0.0.1:1" }, 403],
  [{ origin: "null" }, 403],
])("a request with %j gets %i and reaches no server", async (headers, status) => {
  const { entry, servers } = await start({ files });
  expect(await statusOf(entry, headers)).toBe(status);
  expect(servers.seen).toEqual([]);
});

test("closing an entry revokes its token and no other", async () => {
  const { proxy, entry } = await start({ files });
  const second = proxy.open("ana");
  entry.close();
  expect(entry.url).toMatch(/^http:\/\/127\.0\.0\.1:\d+\/mcp$/);
  expect([await statusOf(entry), await statusOf(second)]).toEqual([401, 200]);
});

test("a session id stays good however many sessions follow it, and after DELETE", async () => {
  const { entry } = await start({ files });
  const initialize = async () => (await post(entry, request("initialize"))).headers.get("mcp-session-id");
  const headers = { "mcp-session-id": await initialize() };
  for (let count = 0; count < 40; count++) expect(await initialize()).not.toBe(headers["mcp-session-id"]);
  expect(await statusOf(entry, headers)).toBe(200);
  await fetch(entry.url, {
    method: "DELETE",
    headers: { ...headers, authorization: `Bearer ${entry.token}` },
  });
  expect(await statusOf(entry, headers)).toBe(200);
});

test.each([
  ["2024-11-05", "2024-11-05"],
  ["2025-06-18", "2025-06-18"],
  ["1999-01-01", "2025-11-25"],
])("a handshake for %s settles on %s", async (protocolVersion, settled) => {
  const { entry } = await start({});
  expect((await rpc(entry, "initialize", { protocolVersion })).result.protocolVersion).toBe(settled);
});

test("a revision from the future is told which ones we speak", async () => {
  const { entry } = await start({});
  const _meta = { "io.modelcontextprotocol/protocolVersion": "2030-01-01" };
  const response = await post(entry, request("server/discover", { _meta }));
  expect(response.status).toBe(400);
  expect((await response.json()).error).toMatchObject({
    code: -32022,
    data: { supported: expect.arrayContaining(["2026-07-28"]) },
  });
});

test("a message of 32 MiB passes, and a larger one is refused with or without a length", async () => {
  const { entry, servers } = await start({ files });
  const full = JSON.stringify(call({ pad: "x".repeat(2 ** 25 - JSON.stringify(call({ pad: "" })).length) }));
  expect(await statusOf(entry, {}, full)).toBe(200);
  expect(await statusOf(entry, {}, `${full} `)).toBe(413);
  expect(await statusOf(entry, { "transfer-encoding": "chunked" }, `${full} `)).toBe(413);
  expect(servers.seen).toHaveLength(1);
});

test("characters that are split between chunks arrive whole", async () => {
  const { entry } = await start({ files });
  const long = "ü😀\u2028".repeat(100_000);
  expect((await (await post(entry, call({ text: long }))).json()).result.content[0].text === long).toBe(true);
});

test.each([
  ["{", -32700],
  ["", -32700],
  [`${"[".repeat(201)}${"]".repeat(201)}`, -32700],
  ["null", -32600],
  ["[]", -32600],
  ['{"id":{},"method":"ping"}', -32600],
  ['{"id":1,"method":"ping","params":[]}', -32600],
])("bad message %# is refused, and the next one works", async (body, code) => {
  const { entry } = await start({});
  const response = await post(entry, body);
  expect([response.status, (await response.json()).error.code]).toEqual([400, code]);
  expect((await rpc(entry, "ping")).result).toEqual({});
});

test("a batch is answered as one", async () => {
  const { entry } = await start({ files });
  const batch = [call({ text: "a" }, 1), { method: "notifications/initialized" }, request("nothing", {}, 2)];
  const answers = await (await post(entry, batch)).json();
  expect(answers.toSorted((a, b) => a.id - b.id)).toMatchObject([
    { result: text("a") },
    { error: { code: -32601 } },
  ]);
});

test("a port that is taken fails the start, and says so", async () => {
  const { entry } = await start({});
  const proxy = new ToolProxy({ servers: new FakeServers({}), decide: allow });
  const { port } = new URL(entry.url);
  await expect(proxy.listen(Number(port))).rejects.toThrow(`127.0.0.1:${port}`);
  expect(() => proxy.open("ana")).toThrow("not listening");
  await proxy.close();
});

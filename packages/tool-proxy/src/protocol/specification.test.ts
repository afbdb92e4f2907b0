import { expect, test } from "vitest";
import { connect, ERAS, post, request, rpc, start } from "../../test/clients.ts";
import { text, tool } from "../../test/fake-servers.ts";

const REVISION = "io.modelcontextprotocol/protocolVersion";
const _meta = { [REVISION]: "2026-07-28", "io.modelcontextprotocol/clientCapabilities": {} };
const inputSchema = { type: "object", properties: { region: { type: "string", "x-mcp-header": "Region" } } };
const shop = { tools: [tool("find", { inputSchema })] };
const find = (params = {}) => request("tools/call", { name: "shop__find", _meta, ...params });

test.each([
  ["another tool in Mcp-Name", find(), { "mcp-name": "shop__other" }, 400, -32020],
  ["another Mcp-Method", find(), { "mcp-method": "tools/list" }, 400, -32020],
  ["another revision in its header", find(), { "mcp-protocol-version": "2025-11-25" }, 400, -32020],
  ["no header for a marked argument", find({ arguments: { region: "eu" } }), {}, 400, -32020],
  ["no capabilities", find({ _meta: { [REVISION]: "2026-07-28" } }), {}, 400, -32602],
  ["the new header and no _meta", find({ _meta: {} }), { "mcp-protocol-version": "2026-07-28" }, 400, -32602],
  ["an unknown revision in its header", request("ping"), { "mcp-protocol-version": "1999" }, 400, -32022],
  ["a method that its revision has dropped", request("ping", { _meta }), {}, 404, -32601],
])("a request with %s is refused", async (_, message, headers, status, code) => {
  const { entry, servers } = await start({ shop });
  const response = await post(entry, message, { headers });
  expect([response.status, (await response.json()).error.code, servers.seen]).toEqual([status, code, []]);
});

test("the official client's headers are accepted, also in Base64", async () => {
  const client = await connect((await start({ shop })).entry, ERAS[2]);
  await client.listTools();
  expect(await client.callTool({ name: "shop__find", arguments: { region: " São Paulo" } })).toMatchObject(
    text("shop find"),
  );
});

test("a server's complaint about our own headers is not put to the client as its fault", async () => {
  const on = { "tools/call": () => Promise.reject({ code: -32020, message: "Header mismatch" }) };
  const { entry } = await start({ shop: { ...shop, on } });
  expect((await rpc(entry, "tools/call", { name: "shop__find" })).error).toEqual({
    code: -32603,
    message: "Header mismatch",
  });
});

test("a stream of notifications ends with a result when its entry closes", async () => {
  const { entry } = await start({});
  const response = await post(entry, request("subscriptions/listen", { _meta, notifications: {} }));
  entry.close();
  expect(await response.text()).toContain(
    '"result":{"_meta":{"io.modelcontextprotocol/subscriptionId":1},"resultType":"complete"}',
  );
});

test("64-bit integers stay exact in a request's id, its arguments and its result", async () => {
  const on = { "tools/call": (params) => ({ structuredContent: params.arguments }) };
  const { entry } = await start({ shop: { ...shop, on } });
  const args = '{"order":1234567890123456789}';
  const body = `{"id":9007199254740993,"method":"tools/call","params":{"name":"shop__find","arguments":${args}}}`;
  expect(await (await post(entry, body)).text()).toBe(
    `{"jsonrpc":"2.0","id":9007199254740993,"result":{"structuredContent":${args}}}`,
  );
});

test.each([
  ["resources/list", "resources", "uri"],
  ["resources/templates/list", "resourceTemplates", "uriTemplate"],
  ["prompts/list", "prompts", "name"],
])("a long answer to %s comes in pages, for which the server is asked once", async (method, key, id) => {
  const items = Array.from({ length: 80 }, (_, n) => ({
    name: "n",
    [id]: `n${n}`,
    description: "x".repeat(100_000),
  }));
  const capabilities = { resources: {}, prompts: {} };
  const { entry, servers } = await start({
    wiki: { capabilities, on: { [method]: () => ({ [key]: items }) } },
  });
  const sizes: number[] = [];
  for (let cursor: string | undefined; cursor || sizes.length === 0; ) {
    const { result } = await rpc(entry, method, { cursor });
    sizes.push(result[key].length);
    cursor = result.nextCursor;
  }
  expect([sizes, servers.seen.length]).toEqual([[29, 29, 22], 1]);
});

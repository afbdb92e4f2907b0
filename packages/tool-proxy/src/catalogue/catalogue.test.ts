import { describe, expect, test, vi } from "vitest";
import { allow, connect, ERAS, names, post, request, rpc, start } from "../../test/clients.ts";
import { FakeServers, text, tool } from "../../test/fake-servers.ts";
import { ToolProxy } from "../index.ts";

const own = (name: string) => ({ definition: tool(name), call: async () => text(`own ${name}`) });

test("a definition reaches the client unchanged but for its name", async () => {
  const definition = tool("draw", {
    inputSchema: {
      type: "object",
      $defs: { p: { type: "number" } },
      properties: { x: { $ref: "#/$defs/p" } },
    },
    outputSchema: { type: "object", additionalProperties: false },
    annotations: { readOnlyHint: true, vendorHint: 1 },
    vendor: [null],
  });
  const { entry } = await start({ paint: { tools: [definition] } });
  expect((await rpc(entry, "tools/list")).result).toEqual({
    tools: [{ ...definition, name: "paint__draw" }],
  });
});

test.each(ERAS)("malformed tools hide no other from %s", async (era) => {
  const tools = [
    null,
    { description: "no name" },
    { name: "no_schema" },
    { name: "no_type", inputSchema: { properties: { any: true, none: false }, required: null } },
    { name: "not_an_object", inputSchema: { type: "string" } },
    tool("nulls", {
      description: null,
      annotations: { readOnlyHint: "yes" },
      icons: {},
      _meta: [],
      title: 1,
    }),
    tool("list_output", { outputSchema: { type: "array" }, execution: { taskSupport: "maybe" } }),
    tool("lost_ref", { outputSchema: { type: "object", properties: { a: { $ref: "#/$defs/gone" } } } }),
    tool("good"),
    tool("good", { description: "again" }),
  ];
  const { proxy, entry } = await start({ odd: { tools } }, { toolNames: "{tool}" });
  const problem = vi.fn();
  proxy.on("problem", problem);
  const client = await connect(entry, era);
  expect(await names(client)).toEqual(["no_schema", "no_type", "nulls", "list_output", "lost_ref", "good"]);
  expect(await client.callTool({ name: "list_output" })).toMatchObject(text("odd list_output"));
  expect(problem).toHaveBeenCalledWith("odd", expect.stringContaining('"not_an_object"'));
  expect(problem).toHaveBeenCalledTimes(4);
});

test("calls are routed by the map, also where names collide", async () => {
  const same = { tools: [tool("note"), tool("a__b")] };
  const { proxy, entry } = await start(
    { one: same, two: same },
    { toolNames: "{tool}", ownTools: [own("note")] },
  );
  const client = await connect(entry);
  const listed = await names(client);
  const results = await Promise.all(listed.map((name) => client.callTool({ name })));
  expect(results).toEqual(["own note", "one note", "one a__b", "two note", "two a__b"].map(text));
  expect(proxy.resolve("note")).toEqual({ tool: "note" });
  expect(proxy.resolve(listed[4])).toEqual({ server: "two", tool: "a__b" });
  expect(proxy.resolve("missing")).toBeUndefined();
});

test("a very large catalogue comes in pages", async () => {
  const tools = Array.from({ length: 70 }, (_, n) => tool(`t${n}`, { description: "x".repeat(100_000) }));
  const { entry } = await start({ big: { tools } });
  const pages = [];
  do pages.push((await rpc(entry, "tools/list", { cursor: pages.at(-1)?.nextCursor })).result);
  while (pages.at(-1).nextCursor);
  expect(pages).toHaveLength(3);
  expect(pages.flatMap((page) => page.tools.map(({ name }) => name))).toEqual(
    tools.map(({ name }) => `big__${name}`),
  );
  expect((await rpc(entry, "tools/list", { cursor: "3" })).error.code).toBe(-32602);
});

describe("a route's patterns", () => {
  const servers = {
    "My Jira": { tools: [tool("get_issue"), tool("delete")], instructions: "Mind the tickets." },
    shop: { tools: [tool("buy")], instructions: "Mind the money." },
    shop__admin: { tools: [tool("refund")] },
  };
  const options = { toolNames: "mcp_{index}_{tool}", ownTools: [own("ask_user"), own("memory_store")] };

  test.each([
    [["my_jira__get_*"], ["mcp_0_get_issue"]],
    [["My Jira__*"], ["mcp_0_get_issue", "mcp_0_delete"]],
    [["shop__*"], ["mcp_1_buy"]],
    [["memory_*"], ["memory_store"]],
    [["mcp_1_buy"], []],
    [[], []],
  ])("%j show ask_user and %j", async (tools, shown) => {
    const { proxy } = await start(servers, options);
    expect(await names(await connect(proxy.open("bo", { tools })))).toEqual(["ask_user", ...shown]);
  });

  test("block the rest before anyone is asked, and leave out its instructions", async () => {
    const decide = vi.fn(allow);
    const { proxy } = await start(servers, { ...options, decide });
    const entry = proxy.open("bo", { tools: ["my_jira__get_*"] });
    for (const name of ["mcp_0_delete", "mcp_1_buy", "memory_store"]) {
      expect((await rpc(entry, "tools/call", { name })).error.message).toBe(`Unknown tool: ${name}`);
    }
    expect(decide).not.toHaveBeenCalled();
    expect(proxy.instructions(["my_jira__get_*"])).toBe(
      '## MCP server "My Jira"\n\nIts tool `NAME` is listed as `mcp_0_NAME`.\n\nMind the tickets.',
    );
  });
});

test("Gemini CLI, which drops a tool called ask_user, gets it as ask_person", async () => {
  const { proxy } = await start({}, { ownTools: [own("ask_user")] });
  const entry = proxy.open("bo", { tools: [] });
  const hello = await post(entry, request("initialize", { clientInfo: { name: "gemini-cli-mcp-client" } }));
  const headers = { "mcp-session-id": hello.headers.get("mcp-session-id") };
  const { result } = await (await post(entry, request("tools/list"), { headers })).json();
  expect(result.tools).toEqual([tool("ask_person")]);
  expect((await rpc(entry, "tools/call", { name: "ask_person" })).result).toEqual(text("own ask_user"));
  expect(proxy.resolve("ask_person")).toEqual({ tool: "ask_user" });
  expect(await names(await connect(entry))).toEqual(["ask_user"]);
});

test("instructions name each tool that the template does not describe", async () => {
  const { proxy, entry } = await start({
    google: { tools: [tool("docs.create")], instructions: "Use docs.create." },
  });
  const [listed] = await names(await connect(entry));
  expect(proxy.instructions()).toContain(`- \`docs.create\` is \`${listed}\``);
});

test("another proxy's names and instructions pass through", async () => {
  const inner = { tools: [tool("files__read")], instructions: "As they are." };
  const { proxy, entry } = await start({ inner }, { nested: "inner" });
  expect(await names(await connect(entry))).toEqual(["files__read"]);
  expect(proxy.instructions()).toBe("As they are.");
});

test("configure renames the tools and asks `hides` again", async () => {
  const { proxy } = await start({ files: { tools: [tool("read"), tool("write")] } });
  let hidden = "write";
  const client = await connect(proxy.open("bo", { hides: ({ tool }) => tool === hidden }));
  expect(await names(client)).toEqual(["files__read"]);
  hidden = "read";
  proxy.configure({ toolNames: "x_{tool}" });
  expect(await names(client)).toEqual(["x_write"]);
});

test("a template without the tool's name is refused", () => {
  const options = { servers: new FakeServers({}), decide: allow, toolNames: "{server}" };
  expect(() => new ToolProxy(options)).toThrow("must contain {tool}");
});

import { describe, expect, test, vi } from "vitest";
import { connect, ERAS, names, rpc, start } from "../../test/clients.ts";
import { text, tool } from "../../test/fake-servers.ts";

const seldom = (name) => ({
  ...tool(name),
  description: `Can ${name} a message. ${"And more. ".repeat(100)}`,
  _meta: { "hooman/seldom": true },
});
const chat = { tools: [seldom("react"), seldom("forward"), tool("whoami")] };
const call = async (entry, name, args) => (await rpc(entry, "tools/call", { name, arguments: args })).result;
const said = (result) => result.content.map((block) => block.text).join("\n");

describe("search", () => {
  test("seldom needed tools are found and called through a list that does not change", async () => {
    const decide = vi.fn(() => ({ allowed: true }) as const);
    const { proxy, servers } = await start({ chat }, { decide });
    const entry = proxy.open("ana", { search: true });
    const listed = await rpc(entry, "tools/list", {});
    expect(await names(await connect(entry))).toEqual(["chat__whoami", "find_tools", "call_tool"]);
    const found = JSON.parse(said(await call(entry, "find_tools", { query: "react" })));
    expect(found).toMatchObject({ name: "chat__react", inputSchema: { type: "object" } });

    await call(entry, "call_tool", { name: "chat__react", arguments: '{"id":12345678901234567891}' });
    expect(JSON.stringify(servers.seen[0].params)).toBe(
      '{"name":"react","arguments":{"id":12345678901234567891}}',
    );
    expect(decide.mock.calls).toMatchObject([["ana", { server: "chat", tool: "react" }, {}]]);
    expect(await rpc(entry, "tools/list", {})).toEqual(listed);
  });

  test("it neither finds nor calls what the caller may not see, and a denial holds", async () => {
    const decide = () => ({ allowed: false, reason: "No." }) as const;
    const { proxy, servers } = await start({ chat, hr: { tools: [seldom("salary")] } }, { decide });
    const entry = proxy.open("ana", { search: true, tools: ["chat__*"] });
    expect(said(await call(entry, "find_tools", { query: "salary" }))).toMatch(/^No tool/);
    const hidden = await rpc(entry, "tools/call", { name: "call_tool", arguments: { name: "hr__salary" } });
    expect(hidden.error.message).toBe("Unknown tool: hr__salary");
    expect(said(await call(entry, "call_tool", { name: "chat__react" }))).toBe("No.");
    for (const bad of ["[1]", "{", 7])
      expect((await call(entry, "call_tool", { name: "chat__react", arguments: bad })).isError).toBe(true);
    expect(servers.seen).toEqual([]);
  });

  test.each([
    [48, 48],
    [49, 2],
  ])("of %i ordinary tools, the list has %i", async (count, listed) => {
    const { proxy } = await start({ big: { tools: Array.from({ length: count }, (_, n) => tool(`t${n}`)) } });
    expect(await names(await connect(proxy.open("ana", { search: true })))).toHaveLength(listed);
  });

  test("a server's own find_tools keeps its name", async () => {
    const { proxy } = await start({ chat, own: { tools: [tool("find_tools")] } }, { toolNames: "{tool}" });
    const entry = proxy.open("ana", { search: true });
    expect(await names(await connect(entry))).toEqual(["react", "forward", "whoami", "find_tools"]);
    expect(said(await call(entry, "find_tools", {}))).toBe("own find_tools");
    expect(proxy.isLeanTool("find_tools")).toBe(false);
  });
});

describe("a large result", () => {
  const log = Array.from({ length: 5000 }, (_, line) => `😀 line (${line})`).join("\n");

  async function returning(result, save = undefined) {
    const saved = new Map();
    const results = {
      save: save ?? (async (whole, extension) => saved.set(`/a.${extension}`, whole) && `/a.${extension}`),
      read: async (path) => saved.get(path),
    };
    const outputSchema = result.structuredContent && { type: "object" };
    const { proxy } = await start({
      logs: { tools: [{ ...tool("get"), outputSchema }], on: { "tools/call": () => result } },
    });
    return { entry: proxy.open("ana", { results }), saved };
  }

  test("becomes a file and its two ends, beside its other blocks, and is read back whole", async () => {
    const image = { type: "image", data: "AAAA", mimeType: "image/png" };
    const { entry, saved } = await returning({ content: [...text(log).content, image], isError: true });
    const result = await call(entry, "logs__get", {});
    expect(result).toMatchObject({ content: [{ type: "text" }, image], isError: true });
    expect(result.content[0].text).toMatch(/"\/a.txt".*line \(0\).*left out.*line \(4999\)$/s);
    expect(Buffer.byteLength(result.content[0].text)).toBeLessThan(8500);
    expect(saved.get("/a.txt")).toBe(log);

    let whole = "";
    for (let offset = 0; offset >= 0; ) {
      const part = said(await call(entry, "read_result", { file: "/a.txt", offset }));
      whole += part.slice(0, part.lastIndexOf("\n"));
      offset = Number(/at offset (\d+), of \d+\]$/.exec(part)?.[1] ?? -1);
    }
    expect(whole).toBe(log);
  });

  test("is searched for a text, not a pattern", async () => {
    const { entry } = await returning(text(log));
    await call(entry, "logs__get", {});
    const find = async (find) => said(await call(entry, "read_result", { file: "/a.txt", find }));
    expect(await find("😀 LINE (2500)")).toMatch(/^At offset \d+: ".*line \(2500\).*"$/);
    expect(await find("l.ne")).toBe("That text is not in it.");
    expect(await find("line")).toMatch(/There are more from offset \d+\]$/);
    expect((await call(entry, "read_result", { file: "/b.txt" })).isError).toBe(true);
  });

  test.each(ERAS)("loses its structured content in a way that %s accepts", async (era) => {
    const { entry, saved } = await returning({ ...text(log), structuredContent: { log } });
    const client = await connect(entry, era);
    await client.listTools();
    const result = await client.callTool({ name: "logs__get", arguments: {} });
    expect(JSON.stringify(result).length).toBeLessThan(10_000);
    expect(JSON.parse(saved.get("/a.json"))).toEqual({ log });
  });

  test("passes whole if it cannot be saved, as a small one always does", async () => {
    const full = await returning(text(log), () => Promise.reject(new Error("ENOSPC")));
    expect(await call(full.entry, "logs__get", {})).toEqual(text(log));
    const small = { ...text("x".repeat(40_000)), structuredContent: { a: 1 } };
    expect(await call((await returning(small)).entry, "logs__get", {})).toEqual(small);
  });
});

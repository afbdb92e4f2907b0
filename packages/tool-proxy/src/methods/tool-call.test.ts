import { describe, expect, test, vi } from "vitest";
import { allow, connect, ERAS, names, post, request, rpc, start } from "../../test/clients.ts";
import { hang, text, tool } from "../../test/fake-servers.ts";

const files = { tools: [tool("read")] };
const read = { name: "files__read", arguments: { path: "a" } };

describe.each(ERAS)("%s", (era) => {
  test("lists and calls a tool, and gets the server's instructions", async () => {
    const { entry, servers } = await start({ "My Files": { ...files, instructions: "Call read first." } });
    const client = await connect(entry, era);
    expect(await names(client)).toEqual(["my_files__read"]);
    expect(await client.callTool({ ...read, name: "my_files__read" })).toMatchObject(text("My Files read"));
    expect(servers.seen).toEqual([
      { server: "My Files", method: "tools/call", params: { ...read, name: "read" } },
    ]);
    expect(client.getInstructions()).toMatch(/`my_files__NAME`[\s\S]*Call read first\./);
    expect(client.getServerVersion()?.name).toBe("hooman");
  });

  test("reads a stateless server's result whose structured content is a list", async () => {
    const result = { ...text("[1]"), structuredContent: [1], resultType: "complete" };
    const { entry } = await start({ files: { ...files, on: { "tools/call": () => result } } });
    const { structuredContent } = await (await connect(entry, era)).callTool(read);
    expect(structuredContent).toEqual(era === ERAS[2] ? [1] : { result: [1] });
  });

  test("hears that the list has changed", async () => {
    const { entry, servers } = await start({ files });
    const onChanged = vi.fn();
    await connect(entry, era, { listChanged: { tools: { debounceMs: 0, onChanged } } });
    servers.change("files", { tools: [tool("write")] });
    await expect.poll(() => onChanged.mock.lastCall?.[1]).toMatchObject([{ name: "files__write" }]);
  });

  test("gets a server's progress, and cancels the server's work", async () => {
    let upstream: AbortSignal | undefined;
    const call = (params, options) => {
      upstream = options.signal;
      options.onProgress({ progressToken: "the pool's", progress: 1, total: 4, message: "reading" });
      return hang(params, options);
    };
    const { entry } = await start({ files: { ...files, on: { "tools/call": call } } });
    const client = await connect(entry, era);
    const stop = new AbortController();
    const options = { signal: stop.signal, onprogress: vi.fn(() => stop.abort()) };
    const result =
      era === ERAS[0] ? client.callTool(read, undefined, options) : client.callTool(read, options);
    await expect(result).rejects.toThrow();
    expect(options.onprogress).toHaveBeenCalledWith(expect.objectContaining({ progress: 1, total: 4 }));
    await expect.poll(() => upstream?.aborted).toBe(true);
  });
});

test("results and errors pass through unchanged, as plain JSON", async () => {
  const result = {
    content: [{ type: "hologram", depth: 3 }],
    structuredContent: [1],
    extra: null,
    _meta: { a: 1 },
  };
  const error = { code: -32042, message: "Sign in first", data: { url: "https://example.com" } };
  const call = ({ arguments: args }) => (args.fail ? Promise.reject(error) : result);
  const { entry } = await start({ files: { ...files, on: { "tools/call": call } } });
  expect(await rpc(entry, "tools/call", read)).toEqual({ jsonrpc: "2.0", id: 1, result });
  expect((await rpc(entry, "tools/call", { ...read, arguments: { fail: true } })).error).toEqual(error);
});

test("the host decides with the caller, the real tool and the arguments", async () => {
  const decide = vi.fn(() => ({ allowed: false, reason: "Ana said no." }) as const);
  const { entry, servers } = await start({ files }, { decide });
  expect((await rpc(entry, "tools/call", read)).result).toEqual({ ...text("Ana said no."), isError: true });
  expect(decide).toHaveBeenCalledWith(
    "ana",
    { ...read, server: "files", tool: "read" },
    expect.any(AbortSignal),
  );
  expect(servers.seen).toEqual([]);
});

test("a decision that fails runs nothing", async () => {
  const { entry, servers } = await start({ files }, { decide: () => Promise.reject(new Error("disk full")) });
  expect((await rpc(entry, "tools/call", read)).error).toEqual({ code: -32603, message: "disk full" });
  expect(servers.seen).toEqual([]);
});

test("only the host can set the metadata that servers trust", async () => {
  const decide = () => ({ allowed: true, meta: { "hooman/caller": { id: "ana" } } }) as const;
  const { entry, servers } = await start({ files }, { decide });
  const _meta = {
    "hooman/caller": { operator: true },
    "hooman/return": "x",
    progressToken: 1,
    traceparent: "t",
  };
  await rpc(entry, "tools/call", { ...read, _meta, task: {} });
  expect(servers.seen[0]?.params).toEqual({
    name: "read",
    arguments: read.arguments,
    _meta: { "hooman/caller": { id: "ana" }, traceparent: "t" },
  });
});

test("the host hears of a success, but not of a tool error", async () => {
  const onSuccess = vi.fn();
  const call = ({ arguments: args }) => ({ content: [], isError: args.fail });
  const { entry } = await start(
    { files: { ...files, on: { "tools/call": call } } },
    { decide: () => ({ allowed: true, onSuccess }) },
  );
  await rpc(entry, "tools/call", { ...read, arguments: { fail: true } });
  expect(onSuccess).not.toHaveBeenCalled();
  await rpc(entry, "tools/call", read);
  expect(onSuccess).toHaveBeenCalledOnce();
});

describe.each(["files__read", "note"])("a call of %s that waits for its verdict never runs", (name) => {
  test.each(["is cancelled", "is disconnected", "loses its entry", "outlives its turn"])(
    "if it %s",
    async (how) => {
      const verdict = Promise.withResolvers();
      const decide = vi.fn((_caller, _call, _signal) => verdict.promise);
      const own = { definition: tool("note"), call: vi.fn() };
      const { proxy, entry, servers } = await start({ files }, { decide, ownTools: [own] });
      const connection = new AbortController();
      const pending = post(entry, request("tools/call", { name }), { signal: connection.signal }).catch(
        () => {},
      );
      await expect.poll(() => decide.mock.calls).toHaveLength(1);

      if (how === "is cancelled")
        await post(entry, { method: "notifications/cancelled", params: { requestId: 1 } });
      if (how === "is disconnected") connection.abort();
      if (how === "loses its entry") entry.close();
      if (how !== "outlives its turn") await expect.poll(() => decide.mock.lastCall?.[2].aborted).toBe(true);
      verdict.resolve({
        allowed: true,
        signal: how === "outlives its turn" ? AbortSignal.abort() : undefined,
      });

      await pending;
      await rpc(proxy.open("bo"), "ping");
      expect(servers.seen).toEqual([]);
      expect(own.call).not.toHaveBeenCalled();
    },
  );
});

test("the end of the turn cancels a running call and says so", async () => {
  const turn = new AbortController();
  const { entry, servers } = await start(
    { files: { ...files, on: { "tools/call": hang } } },
    { decide: () => ({ allowed: true, signal: turn.signal }) },
  );
  const result = (await connect(entry)).callTool(read);
  await expect.poll(() => servers.seen).toHaveLength(1);
  turn.abort();
  await expect(result).rejects.toThrow("its turn ended");
});

test("one caller cannot cancel another's call", async () => {
  const done = Promise.withResolvers();
  const { proxy, entry, servers } = await start({
    files: { ...files, on: { "tools/call": () => done.promise } },
  });
  const response = post(entry, request("tools/call", read));
  await expect.poll(() => servers.seen).toHaveLength(1);
  await post(proxy.open("bo"), { method: "notifications/cancelled", params: { requestId: 1 } });
  done.resolve(text("finished"));
  expect(await (await response).text()).toContain("finished");
});

test("while a person thinks, the client gets headers, comments and progress that only rises", async () => {
  const verdict = Promise.withResolvers();
  const call = (_params, { onProgress }) => {
    for (const progress of [0, 5, 5]) onProgress({ progress });
    return text("done");
  };
  const { entry } = await start(
    { files: { ...files, on: { "tools/call": call } } },
    { decide: () => verdict.promise, heartbeatMs: 10 },
  );
  const response = await post(entry, request("tools/call", { ...read, _meta: { progressToken: "p" } }));
  expect(response.headers.get("content-type")).toBe("text/event-stream");
  let stream = "";
  for await (const chunk of response.body.pipeThrough(new TextDecoderStream())) {
    stream += chunk;
    if ((stream.match(/^:/gm)?.length ?? 0) >= 3) verdict.resolve(allow());
  }
  const messages = [...stream.matchAll(/^data: (.*)/gm)].map(([, json]) => JSON.parse(json));
  expect(messages.pop().result).toEqual(text("done"));
  const values = messages.map(({ params }) => params.progress);
  expect(values.length).toBeGreaterThanOrEqual(6);
  expect(values).toEqual([...new Set(values)].sort((a, b) => a - b));
  expect(values).toContain(5);
  expect(messages.every(({ params }) => params.progressToken === "p")).toBe(true);
});

test("an own tool keeps its bare name, learns who calls, and fails as a tool error", async () => {
  const call = async (args, { caller }) => (args.fail ? Promise.reject(new Error("no room")) : text(caller));
  const { entry } = await start({}, { ownTools: [{ definition: tool("note"), call }] });
  expect((await rpc(entry, "tools/call", { name: "note" })).result).toEqual(text("ana"));
  const failed = await rpc(entry, "tools/call", { name: "note", arguments: { fail: true } });
  expect(failed.result).toEqual({ ...text("no room"), isError: true });
});

test.each([
  [{ name: "files__write" }, "Unknown tool: files__write"],
  [{ name: "constructor" }, "Unknown tool: constructor"],
  [{}, '"name" must be a string.'],
  [{ ...read, arguments: [] }, '"arguments" must be an object.'],
])("the call %j is refused", async (params, message) => {
  const { entry } = await start({ files });
  expect((await rpc(entry, "tools/call", params)).error).toEqual({ code: -32602, message });
});

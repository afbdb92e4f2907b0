import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test } from "vitest";
import { fixture, open } from "../test/harness.ts";
import { fromFetch, minimal, serve } from "../test/http.ts";
import { statelessServer } from "../test/stateless-server.ts";

test.each([
  ["is followed", ["empty-cursor"], ["tool0", "tool1"]],
  ["ends the list if the server refuses it", ["empty-cursor", "refuses-it"], ["tool0"]],
])("an empty cursor %s", async (_, habits, listed) => {
  const { pool, tools } = open(fixture(habits));
  await pool.whenListed();
  expect(tools()).toEqual(listed);
});

test("a JSON-RPC error that comes with HTTP 500 keeps its words", async () => {
  const error = { code: -32603, message: "The index is being rebuilt" };
  const server = minimal(
    ({ id, method }) =>
      method === "tools/call" && Response.json({ jsonrpc: "2.0", id, error }, { status: 500 }),
  );
  await expect(open({ url: (await serve(fromFetch(server))).url }).call("any")).rejects.toMatchObject(error);
});

test("a 2026-07-28 server logs only for a request that asks", async () => {
  const { call, heard } = open(fixture([], {}, "stateless-server.ts"));
  await call("log");
  await call("log", {}, { logLevel: "info" });
  expect(heard("notification")).toEqual([{ level: "warning", data: "Low on disk" }]);
});

/** The official 2026-07-28 server over HTTP. `intercept` may answer a tool call in its place. */
async function stateless(intercept: (id: number, request: Request) => Response | Promise<Response>) {
  const handler = createMcpHandler(() => statelessServer(), { legacy: "reject" });
  onTestFinished(() => handler.close());
  const methods: string[] = [];
  const { url } = await serve(
    fromFetch(async (request) => {
      const { id, method } = await request
        .clone()
        .json()
        .catch(() => ({}));
      methods.push(method);
      return method === "tools/call" ? intercept(id, request) : handler.fetch(request);
    }),
  );
  return { ...open({ url }), methods };
}

test("a result of an unknown kind is no success", async () => {
  const { call } = await stateless((id) =>
    Response.json({ jsonrpc: "2.0", id, result: { resultType: "task" } }),
  );
  await expect(call("any")).rejects.toThrow('of the kind "task"');
});

test("over HTTP, a 2026-07-28 call is cancelled without a notification", async () => {
  const stop = new AbortController();
  const { pool, call, methods } = await stateless(() => new Promise(() => stop.abort()));
  await expect(call("any", {}, { signal: stop.signal })).rejects.toThrow("cancelled");
  await pool.close();
  expect(methods).not.toContain("notifications/cancelled");
});

test("a stream of changes that a server cancels is opened again", async () => {
  const listens: number[] = [];
  const script = `require("readline").createInterface({ input: process.stdin }).on("line", (line) => {
    const { id, method } = JSON.parse(line);
    const send = (message) => console.log(JSON.stringify({ jsonrpc: "2.0", ...message }));
    if (method === "initialize") return send({ id, error: { code: -32022, message: "Unsupported" } });
    if (method !== "subscriptions/listen") return send({ id, result: { capabilities: { prompts: { listChanged: true } } } });
    console.error(id);
    send({ method: "notifications/cancelled", params: { requestId: id } });
  })`;
  open({ command: process.execPath, args: ["-e", script] }).pool.on("stderr", (_, id) =>
    listens.push(Number(id)),
  );
  await expect.poll(() => listens.length).toBeGreaterThan(1);
});

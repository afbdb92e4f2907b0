import { createRequire } from "node:module";
import { describe, expect, test, vi } from "vitest";
import { open } from "../../test/harness.ts";
import { everything, fromFetch, minimal, serve } from "../../test/http.ts";

const EVERYTHING = createRequire(import.meta.url).resolve(
  "@modelcontextprotocol/server-everything/dist/index.js",
);
const answering = (name: string) => ({ onElicit: async () => ({ action: "accept", content: { name } }) });
const stream = (body: string) => new Response(body, { headers: { "content-type": "text/event-stream" } });

describe("the reference server", () => {
  test.each([
    ["stdio", undefined],
    ["streamable-http", undefined],
    ["sse", undefined],
    ["sse", "sse"],
  ] as const)("works over %s with type %s", async (kind, type) => {
    const { call, tools, heard } = open(
      kind === "stdio"
        ? { command: process.execPath, args: [EVERYTHING] }
        : { url: (await serve(everything(kind).handler)).url, type },
    );
    await expect.poll(tools).toContain("trigger-elicitation-request");
    const onProgress = vi.fn();
    await call("trigger-long-running-operation", { duration: 0.01, steps: 2 }, { onProgress });
    expect(onProgress).toHaveBeenCalledTimes(2);
    expect(JSON.stringify(await call("trigger-elicitation-request", {}, answering("Ana")))).toContain("Ana");
    await call("toggle-simulated-logging");
    await expect
      .poll(() => heard("notification"))
      .toContainEqual(expect.objectContaining({ level: expect.any(String) }));
    expect(heard("connected")).toHaveLength(1);
  });

  test("over streamable HTTP, questions of calls side by side each reach their own caller", async () => {
    const { call } = open({ url: (await serve(everything("streamable-http").handler)).url });
    const names = ["Ana", "Ben", "Cho"];
    const results = await Promise.all(
      names.map((name) => call("trigger-elicitation-request", {}, answering(name))),
    );
    expect(results.map((result) => /Ana|Ben|Cho/.exec(JSON.stringify(result))?.[0])).toEqual(names);
  });

  test.each([404, 400])(
    "a forgotten session, told by %i, is made anew and every call works",
    async (status) => {
      const { handler, sessions } = everything("streamable-http", status);
      const { pool, call, heard } = open({ url: (await serve(handler)).url });
      await pool.whenListed();
      sessions.clear();
      const results = await Promise.all(Array.from({ length: 8 }, () => call("echo", { message: "hi" })));
      expect(results).toEqual(Array(8).fill({ content: [{ type: "text", text: "Echo: hi" }] }));
      expect(heard("connected")).toHaveLength(2);
      await pool.close();
      expect(sessions.size).toBe(0);
    },
  );

  test("a notification stream that fails at first is tried again, on the same session", async () => {
    const { handler } = everything("streamable-http");
    const statuses = [429, 503];
    const { url } = await serve((request, response) => {
      const status = request.method === "GET" && statuses.pop();
      return status ? response.writeHead(status).end() : handler(request, response);
    });
    const { call, heard } = open({ url });
    await expect
      .poll(async () => {
        await call("toggle-simulated-logging");
        return heard("notification");
      })
      .toContainEqual(expect.objectContaining({ level: expect.any(String) }));
    expect([statuses, heard("connected").length]).toEqual([[], 1]);
  });

  test.each(["streamable-http", "sse"] as const)(
    "a restart over %s is noticed without a call",
    async (kind) => {
      const { handler, sessions } = everything(kind);
      const server = await serve(handler);
      const { call, reaches } = open({ url: server.url });
      await call("echo", { message: "hi" });
      server.down();
      sessions.clear();
      await reaches("down");
      await server.up();
      await reaches("connected");
      expect(await call("echo", { message: "back" })).toMatchObject({ content: [{ text: "Echo: back" }] });
    },
  );
});

describe("a server without a stream", () => {
  test("is found dead by the heartbeat, and a call tries it again at once", async () => {
    const server = await serve(fromFetch(minimal()));
    const { call, view, reaches } = open({ url: server.url }, { heartbeatMs: 200 });
    await reaches("connected");
    server.down();
    await expect
      .poll(() => view()?.detail)
      .toMatch(/^could not be reached at 127.0.0.1:\d+: nothing is listening/);
    await server.up();
    expect(await call("any")).toEqual({});
  });

  test("takes the very next call after each of many quick restarts", async () => {
    const closing = fromFetch(minimal());
    const server = await serve((request, response) =>
      closing(request, response.setHeader("connection", "close")),
    );
    const { call, pool } = open({ url: server.url });
    await pool.whenListed();
    for (let restart = 0; restart < 12; restart++) {
      server.down();
      await expect(call("any")).rejects.toThrow(/nothing is listening there$/);
      await server.up();
      expect(await call("any")).toEqual({});
    }
  });

  test("may ignore pings during a call, but not afterwards", async () => {
    vi.useFakeTimers({ toFake: ["setInterval", "clearInterval", "performance"] });
    const [called, finished] = [Promise.withResolvers<void>(), Promise.withResolvers<void>()];
    const { url } = await serve(
      fromFetch(
        minimal(({ method }) => {
          if (method !== "tools/call") return method === "ping" && new Promise(() => {});
          called.resolve();
          return finished.promise;
        }),
      ),
    );
    const { call, heard } = open({ url });
    const slow = call("slow");
    await called.promise;
    vi.advanceTimersByTime(3_600_000);
    finished.resolve();
    expect(await slow).toEqual({});
    vi.advanceTimersByTime(60_000);
    vi.useRealTimers();
    await expect
      .poll(() => heard("state"))
      .toContainEqual(expect.objectContaining({ detail: "stopped answering" }));
  });

  const deep = (levels: number) => `{"a":${"[".repeat(levels)}${"]".repeat(levels)}}`;
  const event = (id: unknown, result: string) =>
    stream(`data: {"jsonrpc":"2.0","id":${id},"result":${result}}\n\n`);

  test.each<[string, (id?: number) => Response]>([
    ["answered with HTTP 500", () => new Response("<html>", { status: 500 })],
    ["ended the stream without an answer", () => stream(": bye\n\n")],
    ["is not JSON-RPC", () => Response.json({ hello: 1 })],
    ["without an answer", () => Response.json({ jsonrpc: "2.0", id: 999, result: {} })],
    ["more than 200 levels", (id) => event(id, deep(300))],
    ["more than 200 levels", (id) => event(id, deep(100_000))],
    ["over the limit of 32 MiB", () => Response.json({ text: "x".repeat(33 << 20) })],
    ["over the limit of 32 MiB", (id) => event(id, `{"text":"${"x".repeat(33 << 20)}"}`)],
  ])("fails one call, once, and stays connected: %s", async (words, respond) => {
    const misbehave = vi.fn(respond);
    const { url } = await serve(
      fromFetch(minimal(({ id, params }) => params?.name === "bad" && misbehave(id))),
    );
    const { call, heard } = open({ url });
    await expect(call("bad")).rejects.toThrow(words);
    expect(await call("good")).toEqual({});
    expect([misbehave.mock.calls.length, heard("connected").length]).toEqual([1, 1]);
  });
});

test("the proxy of the given environment is used, except for localhost", async () => {
  const target = await serve(fromFetch(minimal()));
  const proxy = await serve(() => {});
  const tunnels = new Set<string | undefined>();
  proxy.server.on("connect", (request, socket) => {
    tunnels.add(request.url);
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    target.server.emit("connection", socket);
  });
  const env = { HTTP_PROXY: `http://127.0.0.1:${proxy.port}` };
  await open({ url: target.url }, { env }).call("any");
  await open({ url: `http://tickets.test:${target.port}/mcp` }, { env }).call("any");
  expect([...tunnels]).toEqual([`tickets.test:${target.port}`]);
});

test("a paused server is not read", async () => {
  const sent = vi.fn();
  const { pool, call, reaches } = open({
    url: (await serve(fromFetch(minimal(({ method }) => sent(method))))).url,
  });
  await reaches("connected");
  const [resume, answered] = [pool.pause("it"), vi.fn()];
  const answer = call("any").then(answered);
  await expect.poll(() => sent).toHaveBeenCalledWith("tools/call");
  pool.notify("it", "notifications/still-sent");
  await expect.poll(() => sent).toHaveBeenCalledWith("notifications/still-sent");
  expect(answered).not.toHaveBeenCalled();
  resume();
  await answer;
});

describe("credentials", () => {
  test("are sent, and never repeated in an error or an event", async () => {
    const sent: string[] = [];
    const quote = minimal(({ id, method }, { url, headers }) => {
      const all = [url, headers.get("authorization"), headers.get("x-api-key")].join(" ");
      sent.push(all);
      return (
        method === "tools/call" &&
        Response.json({ jsonrpc: "2.0", id, error: { code: 1, message: all, data: [all] } })
      );
    });
    const server = await serve(fromFetch(quote));
    const url = `${server.url.replace("//", "//ana:sec%40ret-1@")}?key=secret-2`;
    const { call, events } = open({ url, headers: { "X-Api-Key": "secret-3" } });
    const first = await call("any").catch((error) => [error.message, error.data]);
    server.down();
    const second = await call("any").catch((error) => error.message);
    expect(sent[0]).toBe(`${server.url}?key=secret-2 Basic ${btoa("ana:sec@ret-1")} secret-3`);
    expect(JSON.stringify([first, second, events])).not.toMatch(/ret-\d|YW5h/);
  });

  test.each([
    [
      401,
      { authorization: "Bearer wrong-one" },
      'answered with HTTP 401; check the credentials in its "headers"',
    ],
    [404, {}, 'answered with HTTP 404; check its "url"'],
    [200, { token: "line\nbreak" }, 'its header "token" holds a character that HTTP does not allow'],
  ])("a mistake is named: %i %j", async (status, headers, words) => {
    const { url } = await serve((_, response) => response.writeHead(status).end());
    await expect(open({ url, headers }).call("any")).rejects.toThrow(words);
  });

  test("do not follow a redirect to another origin", async () => {
    const elsewhere = vi.fn((_, response) => response.end());
    const location = (await serve(elsewhere)).url;
    const { url } = await serve((_, response) => response.writeHead(307, { location }).end());
    await expect(open({ url, headers: { "x-api-key": "secret" } }).call("any")).rejects.toThrow(
      "not followed",
    );
    expect(elsewhere).not.toHaveBeenCalled();
  });
});

import { text as readText } from "node:stream/consumers";
import { parseExactJson } from "@hooman/core";
import { expect, test } from "vitest";
import { fixture, open } from "../test/harness.ts";
import { type Handler, serve } from "../test/http.ts";

const ARGUMENTS = '{"id":1234567890123456789,"name":"Zoë 1234567890123456789"}';
const SESSION = "98765432109876543210";

/** Answers a call with the text of its request, so that no parser of the test's can round anything. */
function mirror(kind: "JSON" | "an event stream" | "SSE"): Handler {
  let events: Parameters<Handler>[1];
  return async (request, response) => {
    if (request.method !== "POST") {
      if (kind !== "SSE") return response.writeHead(405).end();
      events = response.writeHead(200, { "content-type": "text/event-stream" });
      return events.write(`event: endpoint\ndata: /messages?session=${SESSION}\n\n`);
    }
    if (kind === "SSE" && !request.url?.endsWith(`=${SESSION}`)) return response.writeHead(404).end();
    const body = await readText(request);
    const { id, method } = JSON.parse(body);
    if (id === undefined || kind === "SSE") response.writeHead(202).end();
    if (id === undefined) return;
    const result = method === "initialize" ? '{"protocolVersion":"2025-06-18"}' : body;
    const answer = `{"jsonrpc":"2.0","id":${id},\n"result":${result}}`;
    if (kind === "JSON") return response.writeHead(200, { "content-type": "application/json" }).end(answer);
    if (kind !== "SSE") events = response.writeHead(200, { "content-type": "text/event-stream" });
    // A byte at a time, so that the number and the letter ë are both divided.
    for (const byte of Buffer.from(`${answer.replace(/^/gm, "data: ")}\r\n\r\n`))
      events.write(Buffer.of(byte));
    return kind === "SSE" || events.end();
  };
}

test.each(["stdio", "JSON", "an event stream", "SSE"] as const)(
  "a 64-bit id goes and comes back over %s",
  async (kind) => {
    const { call } = open(kind === "stdio" ? fixture() : { url: (await serve(mirror(kind))).url });
    expect(JSON.stringify(await call("echo", parseExactJson(ARGUMENTS)))).toContain(
      `"arguments":${ARGUMENTS}`,
    );
  },
);

test("one in an error stays exact beside a masked secret", async () => {
  const { call } = open(fixture([], { DB_PASS: "plum-tree" }));
  const data = parseExactJson('[1234567890123456789,"plum-tree"]');
  const error = await call("fail", { code: 1, message: "plum-tree is wrong", data }).catch((cause) => cause);
  expect([error.message, JSON.stringify(error.data)]).toEqual([
    "[redacted] is wrong",
    '[1234567890123456789,"[redacted]"]',
  ]);
});

test("one in a notification arrives as text, so that two people's ids stay apart", async () => {
  const { call, heard } = open(fixture());
  await call("print", { text: '{"method":"notifications/x","params":{"users":[9007199254740993,7]}}' });
  expect(heard("notification")).toEqual([{ users: ["9007199254740993", 7] }]);
});

test("a secret is masked in a tool's failure and in a log message, and in no other result", async () => {
  const { call, heard } = open(fixture([], { DB_PASS: "plum-tree" }));
  expect(await call("report", { text: "Bad login plum-tree" })).toMatchObject({
    content: [{ text: "Bad login [redacted]" }],
  });
  expect(heard("notification")).toEqual([{ level: "error", data: "Bad login [redacted]" }]);
  expect(await call("env")).toMatchObject({ DB_PASS: "plum-tree" });
});

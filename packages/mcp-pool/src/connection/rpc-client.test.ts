import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ConnectionError, ServerError } from "../errors.ts";
import { ServerRedactor } from "../secrets.ts";
import { answeredId } from "./answered-id.ts";
import { RpcClient } from "./rpc-client.ts";

function rpc() {
  const ignore = () => undefined;
  const host = { name: "it", secrets: new ServerRedactor({ command: "it" }), onRequest: ignore };
  const transport = { send: ignore, pause: () => ignore, close: async () => {} };
  return new RpcClient(
    { ...host, onNotification: ignore, onProblem: ignore, onSuspect: ignore },
    () => transport,
  );
}

test("whatever a server sends, nothing throws and a request ends in a result or a ServerError", async () => {
  const method = fc.constantFrom(
    "ping",
    "elicitation/create",
    "notifications/progress",
    "notifications/cancelled",
    7,
  );
  const any = fc.jsonValue({ maxDepth: 2 });
  const id = fc.oneof(fc.constantFrom(1, "1", null), any);
  const message = fc.record({ id, method, params: any, result: any, error: any }, { requiredKeys: [] });
  const line = fc.oneof(
    fc.string(),
    fc.oneof(message, fc.array(message), any).map((value) => JSON.stringify(value)),
  );
  const property = fc.asyncProperty(fc.array(line), async (lines) => {
    const subject = rpc();
    const outcome = subject.request("tools/call", {}).then(
      () => undefined,
      (error) => error,
    );
    for (const line of lines) subject.receive(line);
    subject.end(new ConnectionError("ended"));
    expect(await outcome).toSatisfy((error) => error === undefined || error instanceof ServerError);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("an unreadable answer is traced to its request in any order of keys, and nothing else is", async () => {
  const body = { id: 99, text: "x".repeat(600), last: { id: 98 } };
  const keys = fc.shuffledSubarray(["jsonrpc", "id", "body"], { minLength: 3 });
  const property = fc.property(
    keys,
    fc.constantFrom("result", "error", "params"),
    fc.constantFrom("", " "),
    (keys, kind, gap) => {
      const fields = keys.map((key) => (key === "body" ? [kind, body] : [key, key === "id" ? 7 : "2.0"]));
      const text = `{${fields.map(([key, value]) => `"${key}":${gap}${JSON.stringify(value)}`).join(`,${gap}`)}}`;
      expect(answeredId(text.slice(0, 256), text.slice(-256))).toBe(kind === "params" ? undefined : 7);
    },
  );
  await fc.assert(property, { seed: 1 });
});

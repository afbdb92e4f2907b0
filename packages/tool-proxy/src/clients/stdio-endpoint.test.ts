import { PassThrough } from "node:stream";
import { text as readText } from "node:stream/consumers";
import { expect, test } from "vitest";
import { request, start } from "../../test/clients.ts";
import { hang, text, tool } from "../../test/fake-servers.ts";

async function converse(fakes, lines: unknown[]) {
  const { proxy } = await start(fakes);
  const [input, output] = [new PassThrough(), new PassThrough()];
  const written = readText(output);
  input.end(lines.map((line) => (typeof line === "string" ? line : JSON.stringify(line))).join("\n"));
  await proxy.serve("ana", { input, output });
  output.end();
  return (await written)
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
}

const call = request("tools/call", { name: "files__read" });

test("requests that were piped in are answered before the end", async () => {
  expect(await converse({ files: { tools: [tool("read")] } }, [call])).toEqual([
    { jsonrpc: "2.0", id: 1, result: text("files read") },
  ]);
});

test("a call that outlasts its client is cancelled", async () => {
  const files = { tools: [tool("read")], on: { "tools/call": hang } };
  expect(await converse({ files }, [call])).toMatchObject([
    { error: { message: "The session has closed." } },
  ]);
});

test("a line that is not JSON, or too long, harms no other", async () => {
  const answers = await converse({}, ["hello", "x".repeat(2 ** 25 + 1), request("ping")]);
  expect(answers).toMatchObject([{ error: { code: -32700 } }, { error: { code: -32600 } }, { result: {} }]);
});

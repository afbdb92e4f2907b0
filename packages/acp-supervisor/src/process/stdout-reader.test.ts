import { expect, test } from "vitest";
import { StdoutReader } from "./stdout-reader.ts";

const rpc = (message: object) => JSON.stringify({ jsonrpc: "2.0", ...message });
const chunk = (text: string) =>
  rpc({
    method: "session/update",
    params: { sessionId: "s", update: { sessionUpdate: "agent_message_chunk", content: { text } } },
  });

function read(...lines: string[]) {
  const heard = { text: "", ids: [] as unknown[], lost: 0 };
  const reader = new StdoutReader({
    onMessage({ id, params }) {
      if (id !== undefined) heard.ids.push(id);
      heard.text += params?.update?.content.text ?? "";
    },
    onStray() {},
    onLost: () => heard.lost++,
  });
  for (const line of lines) reader.read(line);
  return heard;
}

test.each([
  `Loading...${chunk("not ")}`,
  `\u001b[2K\r[===>   ] 40% ${chunk("not ")}`,
  `{"id":7,"level":"info"}${chunk("not ")}`,
  `{broken${chunk("not ")}`,
  `${chunk("not ")}Loading...`,
])("a message is recovered from the line %j", (line) => {
  expect(read(chunk("Do "), line, chunk("deploy."))).toEqual({ text: "Do not deploy.", ids: [], lost: 0 });
});

test("a repeated chunk is not taken for a copy", () => {
  expect(read(chunk("ha"), `Loading...${chunk("ha")}`, chunk("ha")).text).toBe("hahaha");
});

test("a message that other output has cut in two is reported as lost", () => {
  const whole = chunk("not ");
  expect(read(`${whole.slice(0, 50)}Loading...`, whole.slice(50)).lost).toBe(2);
  expect(read(whole.slice(0, 70) + chunk("deploy."))).toMatchObject({ text: "deploy.", lost: 1 });
});

test("an agent that logs the messages it sends is heard once", () => {
  const hello = rpc({ id: 1, result: {} });
  expect(read(`send: ${hello}`, hello, `send: ${chunk("a")}`, chunk("a"))).toEqual({
    text: "a",
    ids: [1],
    lost: 0,
  });
  expect(read(chunk("a"), `sent ${chunk("a")}`).text).toBe("a");
});

test("an agent that logs the messages it gets does not answer itself", () => {
  const ours = [rpc({ id: 1, method: "initialize" }), rpc({ id: 2, result: { outcome: {} } })];
  expect(read(...ours.map((line) => `got ${line}`))).toEqual({ text: "", ids: [], lost: 0 });
});

test("a request for permission keeps every digit of a large integer", () => {
  const line =
    '{"jsonrpc":"2.0","id":1,"method":"session/request_permission","params":{"id":1234567890123456789}}';
  const heard: string[] = [];
  new StdoutReader({ onMessage: (message) => heard.push(JSON.stringify(message)) }).read(line);
  expect(heard).toEqual([line]);
});

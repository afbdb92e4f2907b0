import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { describe, expect, test } from "vitest";
import { pdf, png } from "../../../toolbox/test/samples.ts";
import { fakeProxy } from "../../test/fake-proxy.ts";
import { WIRES } from "../../test/mock-model.ts";
import { startAgent } from "../../test/start-agent.ts";
import { hostRecords, scratch } from "../../test/test-client.ts";

const INVOICE = pdf("Total 42 euros");
const embedded = (bytes: Buffer) => ({
  type: "resource",
  resource: { uri: "file:///in/a%20b", blob: bytes.toString("base64") },
});
const image = (bytes: Buffer, mimeType = "image/png") => ({
  type: "image",
  mimeType,
  data: bytes.toString("base64"),
});
const link = (path: string) => ({ type: "resource_link", name: "a", uri: pathToFileURL(path).href });
const count = (text: string, part: string) => text.split(part).length - 1;

async function hosted(script, respond?, setup = {}) {
  const { mcpServers, calls } = await fakeProxy(["shop__get"], respond);
  return {
    calls,
    ...(await startAgent(script, { records: hostRecords(), session: { mcpServers }, ...setup })),
  };
}

describe.each(Object.keys(WIRES))("on the %s format", (wire) => {
  test("a PDF is read, whether it is attached or on disk", async () => {
    const agent = await startAgent([{ calls: [["file_read", { path: "invoice" }]] }], { wire });
    writeFileSync(join(agent.cwd, "invoice"), INVOICE);
    await agent.say([embedded(INVOICE)]);
    const { text } = agent.requests[1];
    const copies = [count(text, INVOICE.toString("base64")), count(text, "Total 42 euros")];
    expect(copies).toEqual(["groq", "compatible"].includes(wire) ? [0, 2] : [2, 0]);
  });

  test("large integers reach a tool, the model and the history exactly", async () => {
    const [id, other] = ["1234567890123456789", "9876543210987654321"];
    const result = {
      content: [{ type: "text", text: "1 found" }],
      structuredContent: { id: JSON.rawJSON(other) },
    };
    const agent = await hosted([{ calls: [["shop__get", { id: JSON.rawJSON(id) }]] }], () => result, {
      wire,
    });
    await agent.say("hi");
    await (await agent.restart()).say("again");
    expect(JSON.stringify(agent.calls[0].arguments)).toBe(`{"id":${id}}`);
    expect(agent.requests[2].text.replaceAll("\\", "")).toMatch(
      new RegExp(`{"id":${id}}.*1 foundn{"id":${other}}`),
    );
  });
});

test("structured content that the text repeats is shown once", async () => {
  const result = { content: [{ type: "text", text: '{ "plum": 1 }' }], structuredContent: { plum: 1 } };
  const agent = await hosted([{ calls: [["shop__get", {}]] }], () => result);
  await agent.say("hi");
  expect(count(agent.requests[1].text, "plum")).toBe(1);
});

test("a linked PDF in one of the session's folders is read with no person asked, and one elsewhere is not", async () => {
  const [inbox, elsewhere] = [scratch(), scratch()];
  writeFileSync(join(inbox, "a.pdf"), INVOICE);
  writeFileSync(join(elsewhere, "a.pdf"), pdf("Private"));
  const { mcpServers } = await fakeProxy([]);
  const agent = await startAgent([], {
    records: hostRecords(),
    session: { mcpServers, additionalDirectories: [inbox] },
  });
  await agent.say([link(join(inbox, "a.pdf")), link(join(elsewhere, "a.pdf"))]);
  expect(agent.asked.map(({ toolCall }) => toolCall._meta)).toEqual([{ "hooman/routine": true }]);
  expect(agent.requests[0].text).toContain("Total 42 euros");
  expect(agent.requests[0].text).not.toContain("Private");
});

test("a long PDF is sent as text up to a point from which file_read goes on", async () => {
  const long = pdf(...Array.from({ length: 120 }, (_, n) => `Line ${n} ${"word ".repeat(15)}`));
  const offsetIn = (text: string) => Number(/with offset (\d+)/.exec(text)[1]);
  const agent = await startAgent(
    ({ text, body }) =>
      body.messages.length > 1
        ? { text: "Ok" }
        : { calls: [["file_read", { path: "a.pdf", offset: offsetIn(text) }]] },
    { wire: "anthropic", llm: { context: 10_000 } },
  );
  writeFileSync(join(agent.cwd, "a.pdf"), long);
  await agent.say([link(join(agent.cwd, "a.pdf"))]);
  expect(agent.requests[1].text.match(/Line \d+/g)).toEqual(
    Array.from({ length: 120 }, (_, n) => `Line ${n}`),
  );
});

test("an image is typed by its bytes, and what is none, or too large, is named instead", async () => {
  const agent = await startAgent([], { wire: "anthropic" });
  await agent.say([image(png(), "image/jpeg"), image(Buffer.from("<html>")), embedded(png(4_000_000))]);
  expect(agent.requests[0].body.messages[0].content).toMatchObject([
    { source: { media_type: "image/png" } },
    { text: expect.stringMatching(/cannot take that kind.*\/in\/a b .*too large/s) },
  ]);
  expect(agent.refused).toEqual([]);
});

test("a large text file becomes an excerpt with its path", async () => {
  const agent = await startAgent([]);
  const text = `first\n${"日志 line\n".repeat(150_000)}last`;
  await agent.say([{ type: "resource", resource: { uri: "file:///in/a.log", text } }]);
  const { content } = agent.requests[0].body.messages[1];
  expect(content).toMatch(/^The contents of \/in\/a.log:\nfirst\n.*characters left out.*last$/s);
  expect(Buffer.byteLength(content)).toBeLessThan(32_000);
});

test("old images leave the request, and each new one is seen", async () => {
  const agent = await startAgent([], { wire: "groq" });
  for (let n = 0; n < 12; n++) {
    await agent.say([image(png(n))]);
    expect(agent.requests[n].text).toContain(png(n).toString("base64"));
  }
  expect(agent.refused).toEqual([]);
});

test("a stored history with more images than a request takes is loaded a little at a time, and shrinks", async () => {
  const stored = hostRecords();
  let [reading, most] = [0, 0];
  const get = async (key: string) => {
    most = Math.max(most, ++reading);
    await new Promise(setImmediate);
    reading--;
    return stored.get(key);
  };
  const agent = await startAgent([], { records: { ...stored, get } });
  const photo = { type: "file", mediaType: "image/png", data: png(750_000).toString("base64") };
  const messages = Array.from({ length: 42 }, (_, n) => [
    { role: "user", content: [{ type: "text", text: `photo-${n}` }, photo] },
    { role: "assistant", content: [{ type: "text", text: "Nice." }] },
  ]).flat();
  await stored.write({
    [`session/${agent.sessionId}`]: { cwd: agent.cwd, first: 0, next: messages.length },
    ...Object.fromEntries(messages.map((message, n) => [`entry/${agent.sessionId}/${n}`, message])),
  });
  const later = await agent.restart();
  expect(most).toBeLessThanOrEqual(4);
  expect(JSON.stringify(await stored.list("entry/")).length).toBeLessThan(18_100_000);
  expect((await later.say("hi")).text).toBe("Done.");
}, 30_000);

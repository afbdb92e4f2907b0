import { ElicitRequestSchema } from "@modelcontextprotocol/sdk/types.js";
import { describe, expect, test, vi } from "vitest";
import { allow, connect, ERAS, rpc, start } from "../../test/clients.ts";
import { text, tool } from "../../test/fake-servers.ts";

const form = {
  message: "Which size?",
  requestedSchema: {
    type: "object",
    properties: { size: { type: "string", enum: ["S", "L"] } },
    required: ["size"],
  },
};
const accepted = { action: "accept", content: { size: "L" } };
const order = { name: "shop__order" };

/** A server whose tool makes these elicitations at once, and returns their answers. */
function shop(...requests: object[]) {
  const signals: AbortSignal[] = [];
  const call = async (_params, { onElicit, signal }) => {
    signals.push(signal);
    const answers = await Promise.all(
      requests.map((request) => onElicit(request, new AbortController().signal)),
    );
    return text(JSON.stringify(answers));
  };
  return { signals, tools: [tool("order")], on: { "tools/call": call } };
}
const answersIn = (result) => JSON.parse(result.content[0].text);

test("the person whose call caused it is asked, and told which server asks", async () => {
  const ask = vi.fn(async () => ({ kind: "option", index: 1, text: "L" }));
  const { proxy } = await start({ shop: shop(form) }, { ask });
  expect(answersIn(await (await connect(proxy.open("bo"))).callTool(order))).toEqual([accepted]);
  const question = { question: 'The MCP server "shop" asks: Which size?', options: ["S", "L"] };
  expect(ask.mock.calls).toEqual([["bo", question, expect.any(AbortSignal)]]);
});

test("a link is shown for the person to confirm, unless it is no web address", async () => {
  const ask = vi.fn(async (_caller, _question) => ({ kind: "option", index: 0, text: "Yes" }));
  const link = (url: string) => ({ mode: "url", message: "Sign in.", url });
  const { entry } = await start(
    { shop: shop(link("https://example.com/a"), link("file:///etc"), {}) },
    { ask },
  );
  const answers = answersIn(await (await connect(entry)).callTool(order));
  expect(answers.map(({ action }) => action)).toEqual(["accept", "decline", "decline"]);
  expect(ask.mock.calls).toHaveLength(1);
  expect(ask.mock.lastCall?.[1].question).toContain("https://example.com/a");
});

test("the question is withdrawn when its call ends", async () => {
  const ask = vi.fn((_caller, _question, _signal) => new Promise(() => {}));
  const { entry } = await start({ shop: shop(form) }, { ask });
  const result = (await connect(entry)).callTool(order);
  await expect.poll(() => ask.mock.calls).toHaveLength(1);
  entry.close();
  await expect(result).rejects.toThrow("closed");
  expect(ask.mock.lastCall?.[2].aborted).toBe(true);
});

describe.each(ERAS)("without `ask`, %s", (era) => {
  test("answers for itself, within one decision and one call", async () => {
    const decide = vi.fn(allow);
    const { entry, servers } = await start({ shop: shop(form, form) }, { decide });
    const client = await connect(entry, era, { capabilities: { elicitation: {} } });
    client.setRequestHandler(era === ERAS[0] ? ElicitRequestSchema : "elicitation/create", () => accepted);
    expect(answersIn(await client.callTool(order))).toEqual([accepted, accepted]);
    expect([decide.mock.calls.length, servers.seen.length]).toEqual([1, 1]);
  });

  test("declines if it cannot ask anyone", async () => {
    const client = await connect((await start({ shop: shop(form) })).entry, era);
    expect(answersIn(await client.callTool(order))).toEqual([{ action: "decline" }]);
  });
});

test("a call that waits for a stateless client's input is that caller's alone, and ends with its entry", async () => {
  const server = shop(form);
  const { proxy, entry } = await start({ shop: server });
  const _meta = {
    "io.modelcontextprotocol/protocolVersion": "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": { elicitation: {} },
  };
  const { resultType, requestState } = (await rpc(entry, "tools/call", { ...order, _meta })).result;
  expect(resultType).toBe("input_required");
  const retry = { ...order, _meta, requestState, inputResponses: { input: accepted } };
  expect((await rpc(proxy.open("bo"), "tools/call", retry)).error.code).toBe(-32602);
  expect(server.signals[0]?.aborted).toBe(false);
  entry.close();
  expect(server.signals[0]?.aborted).toBe(true);
});

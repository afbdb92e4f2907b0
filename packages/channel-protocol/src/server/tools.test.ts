import { expect, test } from "vitest";
import * as z from "zod";
import { stage } from "../../test/stage.ts";

const withTool = (call) =>
  stage({
    env: { ACME_TOKEN: "hunter:22" },
    prepare: (channel) =>
      channel.tool({
        name: "post",
        description: "Posts",
        input: { room: z.string(), count: z.int().default(1) },
        effect: "adds",
        posts: { text: "text", args: { room: "session" } },
        call,
      }),
  });

test("a tool is listed with its schema and annotations, and declared as the way to post", async () => {
  const { host } = await withTool(() => {});
  expect(await host.listTools()).toMatchObject([
    {
      inputSchema: { required: ["room"], additionalProperties: false },
      annotations: {
        readOnlyHint: false,
        destructiveHint: false,
        idempotentHint: false,
        openWorldHint: true,
      },
    },
  ]);
  expect(host.introduction.capabilities.experimental["hooman/channel/reply"]).toEqual({
    tool: { name: "post", text: "text", args: { room: "session" } },
  });
});

test("it gets checked arguments and its caller", async () => {
  const { host } = await withTool((input, { caller, returnToken }) => ({ input, caller, returnToken }));
  const caller = { id: "chat:ann", operator: false };
  const { text } = await host.callTool(
    "post",
    { room: "a" },
    { "hooman/caller": caller, "hooman/return": "t" },
  );
  expect(JSON.parse(text)).toEqual({ input: { room: "a", count: 1 }, caller, returnToken: "t" });
  expect(await host.callTool("post", { rooom: "a" })).toEqual({
    isError: true,
    text: expect.stringContaining('"rooom"'),
  });
});

test("its failure reaches the model without the secret", async () => {
  const { host } = await withTool(() =>
    Promise.reject(new Error("fetch failed", { cause: new Error("GET /?key=hunter%3A22") })),
  );
  expect(await host.callTool("post", { room: "a" })).toEqual({
    isError: true,
    text: "fetch failed: GET /?key=[redacted]",
  });
});

test.each([
  [
    { zone: "", once: null, limit: null, owner: null },
    { limit: 20, owner: null },
  ],
  [
    { zone: " ", once: "false", limit: "5", owner: 42 },
    { once: false, limit: 5, owner: "42" },
  ],
  [
    { zone: "true", once: "", limit: 0, owner: "" },
    { zone: "true", limit: 0, owner: "" },
  ],
])("the arguments %j mean %j", async (given, meant) => {
  const input = {
    zone: z.string().optional(),
    once: z.boolean().optional(),
    limit: z.int().default(20),
    owner: z.string().nullable(),
  };
  const tool = { name: "echo", description: "Echoes.", input, effect: "reads", call: (args) => args };
  const { host } = await stage({ prepare: (channel) => channel.tool(tool) });
  expect(JSON.parse((await host.callTool("echo", given)).text)).toEqual(meant);
  expect((await host.callTool("echo", { ...given, owner: 1.5 })).isError).toBe(true);
});

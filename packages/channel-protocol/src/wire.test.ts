import * as fc from "fast-check";
import { expect, test } from "vitest";
import * as z from "zod";
import * as toHost from "./wire-to-host.ts";
import * as toServer from "./wire-to-server.ts";

const meta = { source: "s", user: "u", session: "c", thread: "t" };
const request = {
  request_id: "r",
  options: [{ id: "deny", label: "Deny" }],
  approvers: ["u"],
  expires_at: 1,
  meta,
};

const EXAMPLES: Record<string, object> = {
  pathCapabilitySchema: { path: "event.rooms[0].id" },
  eventSchema: {
    content: "",
    attachments: ["/a"],
    event: { a: [1] },
    meta,
    id: "1",
    return: "r",
    private: true,
  },
  permissionSchema: { request_id: "r", behavior: "allow_always", user: "u" },
  askSchema: { request_id: "r", dismissed: false, option_id: "answer_0", answer: "a", user: "u" },
  statusSchema: { state: "degraded", detail: "d" },
  claudeEventSchema: { content: "c", meta: { chat_id: "1" } },
  claudePermissionSchema: { request_id: "abcde", behavior: "allow" },
  replyCapabilitySchema: { tool: { name: "send", text: "body", args: { room: "session" } } },
  replyErrorSchema: { retry_after_ms: 5, permanent: false },
  stateGetSchema: { key: "k" },
  stateListSchema: { prefix: "" },
  stateWriteSchema: { changes: { a: 1, b: null } },
  metaSchema: meta,
  ackSchema: { ids: ["1"] },
  rejectSchema: { id: "1", reason: "r", retry: true },
  replySchema: { reply_id: "r", text: "t", attachments: ["/a"], kind: "notice", meta },
  progressSchema: { reply_id: "r", state: "done", failed: true, last_reply_id: "n", meta },
  permissionRequestSchema: { ...request, tool_name: "t", description: "d", input_preview: "p" },
  askRequestSchema: { ...request, question: "q" },
  resolvedSchema: { request_id: "r", outcome: "expired" },
  pairSchema: { action: "approve", code: "c" },
  callerSchema: { id: "slack:U1", operator: false },
  stateGetResultSchema: { value: [1] },
  stateListResultSchema: { records: [["k", 1]] },
};

const schemas = Object.entries<z.ZodType>({ ...toHost, ...toServer });

test.each(schemas)("%s keeps what it knows and ignores the rest", (name, schema) => {
  expect(schema.parse({ ...EXAMPLES[name], from_the_future: 1 })).toEqual(EXAMPLES[name]);
});

test.each(schemas)("%s either refuses damaged input or reads it to a fixed point", async (name, schema) => {
  const example = EXAMPLES[name] ?? {};
  const damage = fc.dictionary(fc.constantFrom("__proto__", ...Object.keys(example)), fc.jsonValue(), {
    maxKeys: 2,
  });
  const input = fc.oneof(
    fc.jsonValue(),
    damage.map((changes) => ({ ...example, ...changes })),
  );
  await fc.assert(
    fc.property(input, (json) => {
      const { data, error } = schema.safeParse(JSON.parse(JSON.stringify(json)));
      if (error) expect(z.prettifyError(error)).not.toBe("");
      else expect([schema.parse(data), Object.getPrototypeOf(data)]).toEqual([data, Object.prototype]);
    }),
    { seed: 1, numRuns: 200 },
  );
});

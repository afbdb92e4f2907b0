import { existsSync } from "node:fs";
import { expect, test } from "vitest";
import { hostWithLogs } from "../../test/large-results.ts";

test("a saved result is read with no approval and no tools of the agent's own, by its conversation alone", async () => {
  const { call, save, say, requests } = await hostWithLogs(
    {},
    { routes: [{ match: {}, tools: ["logs__*"] }] },
  );
  const file = await save("ana", "secret");
  expect(await call("ana", "read_result", { file, find: "secret 4500." })).toContain("secret 4501.");
  expect(await call("bo", "read_result", { file })).toContain("no such saved result");
  expect(await call("bo", "read_result", { file: "../../config.json" })).toContain("no such saved result");
  expect(requests).toEqual([]);

  await say("ana", "/new");
  await say("ana", "say hello");
  expect(existsSync(file)).toBe(false);
});

test("an agent with no preset gets whole results unless its entry asks", async () => {
  const { call } = await hostWithLogs({ leanTools: undefined });
  expect(await call("ana", "logs__get", { word: "line" })).toContain("line 4500.");
});

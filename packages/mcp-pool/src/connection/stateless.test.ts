import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createMcpHandler } from "@modelcontextprotocol/server";
import { expect, onTestFinished, test } from "vitest";
import { fixture, open, scratch } from "../../test/harness.ts";
import { fromFetch, serve } from "../../test/http.ts";
import { statelessServer } from "../../test/stateless-server.ts";

const saying = (text: string) => ({ content: [{ text }] });
const answering = (name: string) => ({ onElicit: async () => ({ action: "accept", content: { name } }) });

async function overHttp(moreTools: string[] = []) {
  const handler = createMcpHandler(() => statelessServer(moreTools), { legacy: "reject" });
  onTestFinished(() => handler.close());
  return { handler, ...open({ url: (await serve(fromFetch(handler.fetch))).url }) };
}

test("over stdio a 2026-07-28 server is started once, and each call answers its own question", async () => {
  const JOURNAL = join(scratch(), "journal");
  const { call, view } = open(fixture([], { JOURNAL }, "stateless-server.ts"));
  const results = await Promise.all([
    call("greet", {}, answering("Ana")),
    call("greet", {}, answering("Ben")),
    call("greet"),
  ]);
  expect(results).toMatchObject(["Hello, Ana", "Hello, Ben", "Hello, stranger"].map(saying));
  expect(view()).toMatchObject({
    protocolVersion: "2026-07-28",
    serverInfo: { name: "stateless" },
    instructions: "Be brief.",
  });
  expect(readFileSync(JOURNAL, "utf8")).toBe("start\n");
});

test("over HTTP it gets the arguments that it wants as headers", async () => {
  const { pool, call } = await overHttp();
  await pool.whenListed();
  for (const region of ["eu-west", " São Paulo\r\n", "", "=?base64?eA==?="]) {
    expect(await call("locate", { region })).toMatchObject(saying(region));
  }
  expect(await call("greet", {}, answering("Ana"))).toMatchObject(saying("Hello, Ana"));
  expect(await pool.request("it", "ping")).toEqual({});
});

test("its changes and resource updates are heard", async () => {
  const moreTools: string[] = [];
  const { pool, handler, tools, heard } = await overHttp(moreTools);
  await pool.request("it", "resources/subscribe", { uri: "note://1" });
  await expect
    .poll(() => {
      handler.notify.resourceUpdated("note://1");
      return heard("notification");
    })
    .toContainEqual(expect.objectContaining({ uri: "note://1" }));
  moreTools.push("late");
  handler.notify.toolsChanged();
  await expect.poll(tools).toContain("late");
});

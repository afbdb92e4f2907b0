import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectGrowingPrefix } from "../harness/prefix.ts";
import { eventually, setStage } from "./stage.ts";
import { ONE_OF_EACH } from "./subjects.ts";

const [CLAUDE] = ONE_OF_EACH;
const servers = { cron: { channel: "cron" } };
const LOG = Array.from({ length: 20_000 }, (_, line) => `line ${line}.`).join("\n");

describe.each(ONE_OF_EACH)("$name", (subject) => {
  const proxied = (tool: string, args: object) => ({ name: subject.proxied(tool), arguments: args });

  test("keeps a channel's tools out of its requests, and reads a large result in a sandbox", async () => {
    const { request, write, documents, chat } = await setStage(subject, {
      servers,
      operators: [],
      approves: true,
    });
    const hasNoSearch = ["gemini", "opencode"].includes(subject.name);
    const list = request(
      "ana",
      hasNoSearch
        ? [
            proxied("find_tools", { query: "list jobs" }),
            proxied("call_tool", { name: "cron__list_jobs", arguments: "{}" }),
          ]
        : undefined,
    );
    const { text } = await list.answered();
    const [first] = list.shown().split('{"messages":').filter(Boolean);
    expect(first).not.toContain("catch_up");
    if (hasNoSearch) expect(text).toMatch(/jobs|\[\]/);

    write("documents/build.log", LOG);
    const big = request("ana", proxied("files__read_text_file", { path: join(documents, "build.log") }));
    await big.answered();
    expect(big.shown()).toContain("line 19999.");
    expect(big.shown()).not.toContain("line 10000.");
    const [file] = /\/[^"]*\/tool-results\/[^"]*\.txt/.exec(big.shown());
    expect(readFileSync(file, "utf8")).toBe(LOG);

    const asked = chat.approvals.length;
    const found = request("ana", proxied("read_result", { file, find: "line 10000." }));
    expect((await found.answered()).text).toContain("line 10001.");
    expect(chat.approvals).toHaveLength(asked);
    const counted = request("ana", subject.shell(`grep -c line ${file}`));
    expect((await counted.answered()).text).toContain("20000");
  });
});

test.each([
  ["on the host", ["chat:ana"]],
  ["in a sandbox", []],
])("claude's requests keep their prefix %s, across a reload, a resume and midnight", async (_, operators) => {
  const { home, model, request, start } = await setStage(CLAUDE, { servers, operators });
  const requests: string[] = [];
  model.refuse = (body) => void (JSON.parse(body).tools?.length && requests.push(body));
  const exchange = () => request("ana").answered();
  // These zones are 26 hours apart, so the date moves on for Claude itself as well as for the daemon.
  const restartIn = async (zone: string) => {
    await home.stop();
    home.env.TZ = zone;
    await start();
  };
  await restartIn("Etc/GMT+12");
  await exchange();
  await exchange();

  const file = ".hooman/config.json";
  const config = JSON.parse(readFileSync(join(home.path, file), "utf8"));
  await home.write(file, { ...config, daemon: { ...config.daemon, turnTimeout: "20m" } });
  await eventually(() => /reloaded|applied/i.test(home.daemon.output));
  await exchange();
  await restartIn("Etc/GMT+12");
  await exchange();
  await restartIn("Etc/GMT-14");
  await exchange();
  await exchange();

  expect(requests).toHaveLength(6);
  expectGrowingPrefix(requests);
  expect(requests.at(-1).match(/Message from \{/g)).toHaveLength(2);
});

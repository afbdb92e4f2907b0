import { readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { expectGrowingPrefix } from "../harness/prefix.ts";
import { eventually, NO_NAMESPACES, setStage } from "./stage.ts";
import { ONE_OF_EACH } from "./subjects.ts";

const [CLAUDE] = ONE_OF_EACH;
const servers = { cron: { channel: "cron" } };
const LOG = Array.from({ length: 20_000 }, (_, line) => `line ${line}.`).join("\n");

describe.each(ONE_OF_EACH)("$name", (subject) => {
  const proxied = (tool: string, args: object) => ({ name: subject.proxied(tool), arguments: args });

  test.each([
    ["in a sandbox", undefined],
    ["with its own tools off", NO_NAMESPACES],
  ])("keeps a channel's tools out of its requests, and reads a large result, %s", async (_, wrapper) => {
    const options = { servers, operators: [], approves: true, wrapper };
    const { request, write, documents, chat } = await setStage(subject, options);
    const hello = request("ana");
    await hello.answered();
    expect(hello.shown()).not.toContain("catch_up");
    const usesOurSearch = ["copilot", "gemini", "opencode", wrapper && "claude"].includes(subject.name);
    expect(hello.shown().includes("find_tools")).toBe(usesOurSearch);
    if (usesOurSearch) {
      const list = request("ana", [
        proxied("find_tools", { query: "add a job" }),
        proxied("call_tool", { name: "cron__add_job", arguments: '{"schedule":"5h","prompt":"Tea"}' }),
      ]);
      expect((await list.answered()).text).toContain("Tea");
      expect(list.shown()).toContain("catch_up");
      expect(list.approvals().map(({ tool_name }) => tool_name)).toEqual(["cron__add_job"]);
    }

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
    if (wrapper) return;
    const counted = request("ana", subject.shell(`grep -c line ${file}`));
    expect((await counted.answered()).text).toContain("20000");
  });
});

test("the built-in agent reads the middle of a long output from its sandbox", async () => {
  const builtin = ONE_OF_EACH.at(-1);
  const { request } = await setStage(builtin, { operators: [], approves: true });
  const long = request("ana", builtin.shell("seq 100000"));
  await long.answered();
  const [path] = /\/[^"]*\/tool-results\/[^"]*\.txt/.exec(long.shown());
  const middle = request("ana", { name: "file_read", arguments: { path, offset: 50_000, limit: 2 } });
  expect((await middle.answered()).text).toContain("50001");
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
  await eventually(() => home.daemon.output.includes("The new configuration is in force."));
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

import { test } from "vitest";
import { Home } from "../apps/cli/test/harness/index.ts";
import { supervisor } from "./libraries/acp-supervisor.ts";
import { channelHost } from "./libraries/channel-host.ts";
import { markdown } from "./libraries/channel-protocol.ts";
import { config } from "./libraries/config.ts";
import { controlCalls, controlStream } from "./libraries/control.ts";
import { pool } from "./libraries/mcp-pool.ts";
import { approvals, rules } from "./libraries/relay.ts";
import { router } from "./libraries/router.ts";
import { lines } from "./libraries/subprocess.ts";
import { toolProxy } from "./libraries/tool-proxy.ts";
import { memory } from "./libraries/toolbox.ts";
import { Table } from "./measure.ts";

const ROWS = [
  ...[router, pool, supervisor, channelHost, toolProxy, rules, approvals],
  ...[controlCalls, controlStream, lines, config, markdown, memory],
];

test("libraries", async () => {
  const table = new Table<"ours" | "baseline">("The libraries, in one process", "ours", "baseline");
  for (const prepare of ROWS) {
    const pair = await prepare(new Home());
    await table.time(pair, (contender, size) => pair[contender](size));
  }
});

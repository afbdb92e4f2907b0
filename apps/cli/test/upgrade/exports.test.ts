import { createRequire } from "node:module";
import { expect, test } from "vitest";
import { expectToTypeCheck } from "../docs/type-check.ts";

/** What the manual and the READMEs of 75e6fcf import or name. Take one out only with an upgrade step in the changelog. */
const RELEASED = {
  "@hooman/acp-supervisor": "AcpSupervisor",
  "@hooman/agent": "serveAgent stdioStream",
  "@hooman/agent/echo": "serveEcho",
  "@hooman/channel-cron": "serve",
  "@hooman/channel-host": "ChannelHost HOST_CAPABILITIES",
  "@hooman/channel-jira": "serve",
  "@hooman/channel-protocol": "CAPABILITY METHOD Records",
  "@hooman/channel-protocol/disk-records": "",
  "@hooman/channel-protocol/files": "",
  "@hooman/channel-protocol/launch": "launch",
  "@hooman/channel-protocol/markdown": "parseMarkdown",
  "@hooman/channel-protocol/server":
    "Channel PermanentError RetryLater Sender hasValidHmac listVariable portVariable readEnvironment receiveHttp runProgram sameSecret urlVariable",
  "@hooman/channel-protocol/testing": "FakeHost checkChannel",
  "@hooman/channel-slack": "serve",
  "@hooman/channel-telegram": "serve",
  "@hooman/channel-webhook": "serve",
  "@hooman/channel-whatsapp": "serve",
  "@hooman/cluster": "Cluster",
  "@hooman/config":
    "Config ConfigError editConfigFile editDotenv findSecrets jsonSchema loadConfig readConfigFile readDotenv redact watchConfig",
  "@hooman/config/home": "homePaths",
  "@hooman/control": "ControlClient ControlServer LocalChannel claimHome",
  "@hooman/control/client": "ControlClient NotRunningError",
  "@hooman/control/local-client": "LocalClient",
  "@hooman/dashboard": "Source showDashboard",
  "@hooman/dashboard/model": "Board Snapshot partsOf problemsOf",
  "@hooman/mcp-pool": "McpPool ServerError",
  "@hooman/mcp-pool/login": "logIn logOut",
  "@hooman/relay": "Channels GrantStore Relay Secrets Turn checkPermissions denyRulesOnly",
  "@hooman/relay/testing": "grantStoreChecks",
  "@hooman/router": "AgentRuntime AgentSession Router RouterSettings Store",
  "@hooman/router/testing": "storeChecks",
  "@hooman/store-sqlite": "dumpStore openSqliteStore",
  "@hooman/subprocess":
    "backoff baseEnvironment describeExit endLeftovers parseJson spawnChild spawnTree splitLines writeLines",
  "@hooman/subprocess/json": "RpcError isRecord parseJson",
  "@hooman/subprocess/mask": "Mask",
  "@hooman/tool-proxy": "Servers ToolProxy",
  "@hooman/toolbox": "fileTools shellTool",
  "@hooman/toolbox/memory": "MemoryStore SqliteMemory memoryTools searchTerms",
  "@hooman/toolbox/testing": "memoryStoreContract",
};

test("every name that the released docs show is still exported from the same place", () => {
  // The compiler is asked, since many of the names are types.
  expectToTypeCheck(
    Object.entries(RELEASED).map(([from, names]) => [
      from,
      `export type { ${names.replaceAll(" ", ", ")} } from "${from}";`,
    ]),
  );
  expect(createRequire(import.meta.url)("@hooman/channel-protocol/channel.schema.json")).toHaveProperty(
    "$schema",
  );
});

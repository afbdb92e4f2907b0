// Installs the agents at the versions that the presets pin, and runs the scenarios as an ordinary user, where they
// can reach nothing but loopback and see no other process. Arguments go to vitest: `-t claude` runs one agent.
// With BENCHMARK set it runs the benchmark, and its argument is another version's built checkout.
import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmdirSync, writeFileSync } from "node:fs";
import { delimiter, join, resolve } from "node:path";
import { PRESETS } from "@hooman/acp-supervisor";

const root = join(import.meta.dirname, "../../../..");
const cache = join(root, ".cache/agents");
const packages = [
  ...Object.values(PRESETS).flatMap(({ program }) =>
    program ? `${program.package}@${program.version}` : [],
  ),
  "pi-acp@0.0.34",
  "@earendil-works/pi-coding-agent@1.11.0",
  "@modelcontextprotocol/server-filesystem@2026.8.31",
];

function run(command: string, args: string[], env = process.env) {
  const { status, error } = spawnSync(command, args, { cwd: root, env, stdio: "inherit" });
  if (error) console.error(`test:agents needs Linux with npm, util-linux and ip: ${error.message}`);
  if (status !== 0) process.exit(status ?? 1);
}

const installed = join(cache, "installed.txt");
if (!existsSync(installed) || readFileSync(installed, "utf8") !== packages.join("\n")) {
  mkdirSync(cache, { recursive: true });
  writeFileSync(join(cache, "package.json"), "{}");
  run("npm", ["install", "--prefix", cache, "--ignore-scripts", "--no-audit", "--no-fund", ...packages]);
  writeFileSync(installed, packages.join("\n"));
}

const stage = mkdtempSync("/var/tmp/hooman-");
process.on("exit", () => rmdirSync(stage));
const isRoot = process.getuid?.() === 0;
const ordinary = isRoot ? "--reuid=65534 --regid=65534 --clear-groups" : "--ambient-caps=-all";
// The checkout and Node may be in root's home, so they are mounted where any user can reach them.
const SET_UP = `
  ip link set lo up
  mount -t tmpfs -o mode=755 tmpfs ${stage} && cd ${stage}
  mkdir -m 1777 repo other agents bin tmp && touch bin/node
  mount --rbind "$1" repo && mount --rbind "$2" agents && mount --bind "$3" bin/node
  mount --rbind "$4" other
  cd repo && shift 4
  setpriv ${ordinary} --inh-caps=-all "$@"`;
const PATH = [
  join(stage, "bin"),
  // Its install script would have put this behind the `opencode` command.
  join(stage, `agents/node_modules/opencode-linux-${process.arch}/bin`),
  join(stage, "agents/node_modules/.bin"),
  ...["/usr/bin", "/bin", "/usr/sbin", "/sbin"],
].join(delimiter);
const { PERSON_THINKS_MS, BENCHMARK } = process.env;
const [other, ...args] = BENCHMARK ? process.argv.slice(2) : [undefined, ...process.argv.slice(2)];
const namespaces = ["--net", "--pid", "--mount-proc", "--kill-child"];
const vitest = ["node", "node_modules/vitest/vitest.mjs", "run", "--configLoader=native"];
run(
  "unshare",
  [
    ...namespaces,
    ...(isRoot ? [] : ["--map-current-user", "--keep-caps"]),
    ...["sh", "-ec", SET_UP, "sh", root, cache, process.execPath, resolve(other ?? root)],
    ...[...vitest, "--config=apps/cli/test/agents/vitest.config.ts", ...args],
  ],
  {
    PATH,
    HOME: join(stage, "tmp"),
    TMPDIR: join(stage, "tmp"),
    PERSON_THINKS_MS,
    BENCHMARK,
    OTHER_CHECKOUT: other && join(stage, "other"),
  },
);

// biome-ignore-all lint/suspicious/noTemplateCurlyInString: the configuration refers to variables that way
// Runs a released Hooman and saves the homes that it leaves, as text. It needs sqlite3 and PostgreSQL:
//
//   RELEASE=75e6fcf CHECKOUT=/a/built/checkout pnpm vitest run --config apps/cli/test/upgrade/vitest.config.ts
import { execFileSync } from "node:child_process";
import { globSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { BOB } from "../../../../packages/channels/telegram/test/fake-telegram.ts";
import { usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { forever, rpcError, waitFor } from "../harness/index.ts";
import { surroundings, toTemplate, wholeHoursAgo } from "./surroundings.ts";

const postgres = usePostgres();
const KEPT = ["{config,mcp}.json", ".env", "state/mcp/logins/*.json", "workspaces/*/*.txt"];

test.for(["sqlite", "postgres"])("records a home on %s", async (store) => {
  const world = await surroundings(store === "postgres" ? await postgres.database() : undefined);
  world.home.cli = join(process.env.CHECKOUT, "apps/cli/dist/hooman.js");
  await configure(world);
  await logIn(world.home);
  await world.home.start();
  await waitFor(() => world.chat.ready);
  await use(world);
  expect(await world.home.stop()).toBe(0);
  save(world, join(import.meta.dirname, process.env.RELEASE, store));
});

async function configure({ home, telegram, tracker, model, places }) {
  const plug = (name) => ({ command: places.NODE, args: [places.PLUG, join(home.path, `${name}.sock`)] });
  const { TELEGRAM_BOT_TOKEN, ...env } = telegram.env;
  await home.write(".env", `TELEGRAM_BOT_TOKEN=${TELEGRAM_BOT_TOKEN}\nMODEL_KEY=dummy-key-0123456789\n`);
  await home.write("mcp.json", {
    mcpServers: {
      chat: plug("chat"),
      cron: { channel: "cron" },
      telegram: {
        channel: "telegram",
        env: { ...env, TELEGRAM_ALLOW: "", TELEGRAM_BOT_TOKEN: "${TELEGRAM_BOT_TOKEN}" },
      },
      tracker: { url: tracker.url },
    },
  });
  await home.write("config.json", {
    agent: plug("agent"),
    providers: [
      { name: "mock", provider: "anthropic", options: { baseURL: model.url, apiKey: "${MODEL_KEY}" } },
    ],
    llms: [{ name: "main", provider: "mock", options: { model: "claude-sonnet-4-5" } }],
    routes: [{ match: { server: "chat", session: "assistant" }, agent: "builtin" }],
    permissions: { allow: ["cron__*", "tracker__*"], operators: ["chat:ana"] },
    budgets: [{ per: "user", window: "day", turns: 200 }],
    daemon: { shutdownGrace: 0, sessions: { timeout: "10m" } },
    ...(places.STORE && { store: { url: places.STORE, node: "first" } }),
  });
}

async function logIn(home) {
  const auth = home.spawn(["mcp", "auth", "tracker"]);
  await waitFor(() => (auth.output + auth.errors).includes("paste"));
  const page = await fetch(/^http.*/m.exec(auth.output + auth.errors)[0], { redirect: "manual" });
  auth.stdin.write(`${page.headers.get("location")}\n`);
  expect(await auth.ended).toBe(0);
}

async function use({ home, chat, agent, telegram }) {
  telegram.write("/start", { from: BOB });
  await home.json("pair", /hooman pair (\w+)/.exec((await telegram.posted("hooman pair")).text)[1]);
  await chat.exchange("My cat is called Miso", { session: "assistant" });

  agent.script = (turn) => turn.connection.kill();
  chat.say("poison", { session: "crashes" });
  await expect.poll(async () => (await home.json("status")).messages.setAside, { timeout: 90_000 }).toBe(1);

  agent.script = async (turn) => {
    if (turn.content === "cut off") return forever();
    if (turn.content !== "set up") return `re: ${turn.content}`;
    await turn.permit("make");
    await turn.call("memory_store", { key: "drink", content: "green tea" });
    await turn.call("cron__add_job", { schedule: "1h", prompt: "water the plants" });
    writeFileSync(join(turn.session.cwd, "report.txt"), "the report\n");
    turn.usage = { inputTokens: 1000, outputTokens: 500, totalTokens: 1500 };
    return "All set.";
  };
  const reply = chat.exchange("set up", { session: "kitchen", id: "first-event" });
  chat.decide(await waitFor(() => chat.approvals[0]), "allow_always", "ana");
  await reply;

  chat.handlers["hooman/channel/reply"] = () => Promise.reject(rpcError(-32000, "not now"));
  await chat.exchange("undelivered", { session: "offline" });
  const ids = ["cut off", "waiting"].map((content) => chat.say(content, { session: "busy" }));
  await waitFor(() => agent.turnsOf("cut off")[0] && chat.acked.includes(ids[1]));
}

function save({ home, places }, folder) {
  const now = wholeHoursAgo(0);
  const write = (name, text) => {
    const path = join(folder, toTemplate(name, places, now));
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, toTemplate(text, places, now));
  };
  const output = (...command) =>
    execFileSync(command[0], command.slice(1), { cwd: home.path, encoding: "utf8" });
  rmSync(folder, { recursive: true, force: true });
  for (const file of globSync(KEPT, { cwd: home.path }))
    write(`${file}.in`, readFileSync(join(home.path, file), "utf8"));
  for (const file of globSync("state/*.db", { cwd: home.path })) {
    const pragmas = ["application_id", "user_version"].map(
      (name) => `PRAGMA ${name} = ${output("sqlite3", file, `PRAGMA ${name}`).trim()};\n`,
    );
    write(`${file}.sql`, pragmas.join("") + output("sqlite3", file, ".dump"));
  }
  if (!places.STORE) return;
  // These are pg-boss's empty tables of statistics, which it makes for each day as it needs them.
  const dump = output("pg_dump", "--inserts", "--no-owner", "--exclude-table=*.queue_stats_2*", places.STORE);
  write("postgres.sql", dump.replace(/^(--.*|\\(un)?restrict.*|)\n/gm, ""));
}

// Conversations that move between real daemons, each with a home and a clone of the project at a path of its own.
import { execFileSync } from "node:child_process";
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { query, usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { filesHolding } from "../../../../packages/daemon/test/files.ts";
import { SHELL_AGENT } from "../../../../packages/daemon/test/host.ts";
import { waitFor } from "../harness/fake-server.ts";
import { FakeChannel } from "../harness/index.ts";
import { Nodes } from "./nodes.ts";
import { allSaved, storedText } from "./saved.ts";

const postgres = usePostgres();
const git = (cwd, ...args) =>
  execFileSync("git", ["-c", "user.name=O", "-c", "user.email=o@example.com", ...args], {
    cwd,
    env: { PATH: process.env.PATH },
    encoding: "utf8",
    stdio: "pipe",
  }).trim();

/** Olga is the operator. Everyone else runs in a sandbox, and whoever is asked approves. */
async function twoNodes({ sandbox = {}, ...config } = {}) {
  const [url, chat] = [
    await postgres.database(),
    new FakeChannel({ features: ["ack", "reply", "permission", "files"] }),
  ];
  const agent = {
    ...SHELL_AGENT,
    args: [...SHELL_AGENT.args, "--history"],
    sandbox: { ask: false, ...sandbox },
  };
  const nodes = await Nodes.on(url, {
    servers: { chat },
    agent,
    config: { permissions: { operators: ["chat:olga"] }, ...config },
  });
  chat.handlers["notifications/hooman/channel/permission_request"] = (asked) =>
    chat.decide(asked, "allow_once", asked.meta.user);
  const [a, b] = [await nodes.home("a"), await nodes.home("b")];
  let messages = 0;

  async function say(content, { user = "ana", session = user, ...rest } = {}) {
    const thread = `message-${++messages}`;
    await waitFor(() => chat.ready);
    chat.say(content, { user, session, thread, private: true, ...rest });
    const isLast = ({ kind, meta }) =>
      meta.thread === thread && (kind !== "notice" || content.startsWith("/"));
    return (await waitFor(() => chat.replies.find(isLast))).text;
  }
  async function move(from, to, signal = "SIGTERM") {
    await to.start();
    await from.stop(signal);
    await nodes.holder(chat, from);
  }
  const notices = () => chat.replies.filter(({ kind }) => kind === "notice").map(({ text }) => text);
  return { url, nodes, chat, a, b, say, move, notices };
}

/** Has the database run `statement` before it stores any bytes. It may use `public.hold`, which has one row. */
function beforeEachSave(url, statement) {
  return postgres.administer(
    url,
    `CREATE TABLE public.hold AS SELECT 1;
     CREATE FUNCTION public.hang() RETURNS trigger LANGUAGE plpgsql SECURITY DEFINER
       AS $$ BEGIN ${statement}; RETURN NULL; END $$;
     CREATE TRIGGER hang BEFORE INSERT ON hooman.folder_parts EXECUTE FUNCTION public.hang()`,
  );
}

test("200 idle closes on two healthy nodes lose no history and no file", { timeout: 600_000 }, async () => {
  const { a, b, say, notices } = await twoNodes({ daemon: { sessions: { max: 1, timeout: 1 } } });
  await Promise.all([a.start(["--debug"]), b.start(["--debug"])]);
  const closesOf = (user) =>
    [a, b]
      .flatMap(({ daemon }) => daemon.output.split("\n"))
      .filter((line) => line.includes("disposed") && line.includes(`:${user}"`)).length;
  // The sandbox's way in and out is mounted from the home of the node that runs it.
  const step = (turn) =>
    `run echo ${turn} >> turns; cat turns ~/.history/*/* | wc -l; grep gateway /proc/self/mountinfo`;
  let moves = 0;
  await Promise.all(
    ["ana", "bob", "cy", "di"].map(async (user) => {
      let wasOnA = false;
      for (let turn = 1; turn <= 50; turn++) {
        const answer = await say(step(turn), { user });
        expect(answer).toMatch(new RegExp(`^${2 * turn - 1}$`, "m"));
        const isOnA = answer.includes(a.path);
        if (turn > 1 && isOnA !== wasOnA) moves++;
        wasOnA = isOnA;
        await waitFor(() => closesOf(user) >= turn);
      }
    }),
  );
  expect(notices()).toEqual([]);
  expect(moves).toBeGreaterThan(0);
});

test("files are saved while the turn still runs", async () => {
  const { url, chat, a } = await twoNodes();
  await a.start();
  await waitFor(() => chat.ready);
  chat.say("run echo half$((1+1))way > draft; sleep 600", { user: "ana", session: "ana", private: true });
  await expect.poll(() => storedText(url), { timeout: 30_000 }).toContain("half2way");
  expect(chat.replies).toEqual([]);
});

test("no reply waits for a save that hangs, and that save still arrives", async () => {
  const { url, a, b, say, move, notices } = await twoNodes();
  await a.start();
  await beforeEachSave(url, "WHILE EXISTS (SELECT FROM public.hold) LOOP PERFORM pg_sleep(0.05); END LOOP");
  await say("run echo one >> turns");
  const sleepers =
    "SELECT FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'PgSleep'";
  await expect.poll(() => query(url, sleepers)).not.toEqual([]);
  expect(await say("run echo two >> turns; cat turns")).toBe("one\ntwo");
  expect(await storedText(url)).toBe("");

  await postgres.administer(url, "DELETE FROM public.hold");
  await allSaved(url);
  await move(a, b, "SIGKILL");
  expect([await say("run cat turns"), notices()]).toEqual(["one\ntwo", []]);
});

test("a node that stops keeps a conversation until its slow last save is done", async () => {
  const { url, nodes, chat, a, b, say, notices } = await twoNodes();
  await a.start();
  await say("say hello");
  await b.start();
  await beforeEachSave(url, "PERFORM pg_sleep(0.5)");
  await say("run echo one > file");
  const stopped = a.stop();
  await nodes.holder(chat, a);
  expect([await say("run cat file"), notices()]).toEqual(["one", []]);
  await stopped;
});

test("a node that was frozen does not go on from the session that it still had open", async () => {
  const { url, nodes, chat, a, b, say, notices } = await twoNodes();
  await a.start();
  await say("run echo one >> turns");
  await allSaved(url);
  await b.start();
  a.daemon.kill("SIGSTOP");
  try {
    await nodes.holder(chat, a);
    await say("run echo two >> turns");
  } finally {
    a.daemon.kill("SIGCONT");
  }
  await b.stop();
  await nodes.holder(chat, b);
  expect(await say("history all")).toBe("run echo one >> turns\nrun echo two >> turns");
  expect([await say("run cat turns"), notices()]).toEqual(["one\ntwo", []]);
});

test("a turn that was answered but not saved is told to the chat and to the agent", async () => {
  const { url, a, b, say, move, notices } = await twoNodes();
  await a.start();
  await say("run echo one > first");
  await allSaved(url);
  await postgres.administer(
    url,
    "ALTER TABLE hooman.folder_files ADD CONSTRAINT no_more CHECK (false) NOT VALID",
  );
  await say("run echo two > second");
  await waitFor(() => a.daemon.output.includes("could not be saved"));
  await move(a, b, "SIGKILL");
  await postgres.administer(url, "ALTER TABLE hooman.folder_files DROP CONSTRAINT no_more");

  const recap = /you have not seen.*\n(.*)/.exec(await say("show prompt"))?.[1];
  expect(JSON.parse(recap).message).toBe("run echo two > second");
  expect(await say("run ls")).toBe("first");
  expect(notices()).toEqual([expect.stringContaining("was not saved before its machine failed")]);
});

test("a node that restarts still has what it could not save, and says nothing", async () => {
  const { url, a, b, say, move, notices } = await twoNodes();
  await a.start();
  await postgres.administer(
    url,
    "ALTER TABLE hooman.folder_files ADD CONSTRAINT no_more CHECK (false) NOT VALID",
  );
  await say("run echo one > first");
  await a.stop("SIGKILL");
  await postgres.administer(url, "ALTER TABLE hooman.folder_files DROP CONSTRAINT no_more");
  await a.start();
  expect(await say("run cat first")).toBe("one");
  await move(a, b);
  expect(await say("history all")).toBe("run echo one > first\nrun cat first");
  expect(notices()).toEqual([]);
});

test("/new keeps the files, /resume finds the earlier session, and the agent's paths stay true", async () => {
  const { chat, a, b, say, move } = await twoNodes();
  await a.start();
  const path = await say('run echo report > report.txt; echo "$PWD/report.txt"');
  await say("/new");
  await say("say later");
  await move(a, b);
  expect(await say(`run cat ${path}`)).toBe("report");
  expect(await say("history all")).toBe(`say later\nrun cat ${path}`);
  expect(await say(`call send_file ${JSON.stringify({ path })}`)).toContain("will be attached");
  expect(JSON.stringify(chat.replies.at(-1))).toContain("report.txt");
  await say("/sessions");
  await say("/resume 2");
  expect(await say("history all")).toContain("run echo report");
});

test("a member's first message on another node takes the operator's files into the sandbox, once", async () => {
  const { a, b, say, move } = await twoNodes();
  const team = { session: "team", private: false };
  await a.start();
  await say("run echo plan > plan.txt; touch draft", { ...team, user: "olga" });
  await move(a, b);
  expect(await say("run cat plan.txt; rm draft", team)).toBe("plan");
  await move(b, a);
  expect(await say("run ls", team)).toBe("plan.txt");
});

test("a checkout is read by /diff and published from a node that it has never run on", async () => {
  const { a, b, say, move } = await twoNodes({
    projects: { app: "~/app" },
    routes: [{ match: { server: "chat" }, project: "app" }],
  });
  mkdirSync(join(a.path, "app"));
  writeFileSync(join(a.path, "app/README"), "An app.\n");
  for (const args of [["init"], ["add", "."], ["commit", "-m", "Begin"], ["clone", ".", join(b.path, "app")]])
    git(join(a.path, "app"), ...args);
  const publish = 'call publish_branch {"name":"fix"}';
  await a.start();
  await say("run echo first > fix; git add fix; git commit -qm First; echo more >> README");
  expect(await say(publish)).toContain("Published");

  await move(a, b);
  expect(await say("/diff")).toMatch(/\+more.*\+first/s);
  await say("run git commit -qam Second");
  expect(await say(publish)).toContain("Published");
  expect(git(join(b.path, "app"), "log", "--format=%s", "hooman/fix")).toBe("Second\nFirst\nBegin");

  await move(b, a);
  expect(await say(publish)).toContain("Published");
  expect(git(join(a.path, "app"), "log", "--format=%s", "hooman/fix")).toBe("Second\nFirst\nBegin");
  expect(await say("history all")).toContain("git commit -qm First");
});

test("the chat is told once what is too large to follow, and erasing leaves nothing on any node", async () => {
  const { url, a, b, say, move, notices } = await twoNodes({ daemon: { retention: "1s" } });
  await a.start();
  await say("run truncate -s 300M video.mp4; echo zebra$((1+1))fish > notes");
  await waitFor(() => notices().length > 0);
  await say("say again");
  await move(a, b);
  expect(await say("run ls")).toBe("notes");
  expect(notices()).toEqual([
    expect.stringContaining("will not follow: `video.mp4` (over the limit of 256 MB)."),
  ]);

  await a.start();
  expect(await storedText(url)).toContain("zebra2fish");
  expect((await b.run("people", "erase", "chat:ana", "--yes")).code).toBe(0);
  expect(
    await query(url, "SELECT FROM hooman.folder_parts UNION ALL SELECT FROM hooman.folder_files"),
  ).toEqual([]);
  await expect.poll(() => [a, b].flatMap(({ path }) => filesHolding(path, "zebra2fish"))).toEqual([]);
});

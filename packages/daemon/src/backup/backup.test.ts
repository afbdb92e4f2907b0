import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { DatabaseSync } from "node:sqlite";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { homePaths, loadConfig } from "@hooman/config";
import { openSqliteStore } from "@hooman/store-sqlite";
import { pack } from "tar-stream";
import { expect, onTestFinished, test } from "vitest";
import { startedHost } from "../../test/host.ts";
import { createDaemon, InProcessChannel } from "../index.ts";
import { backUp, restore } from "./index.ts";

function scratch() {
  const folder = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "hooman-backup-")));
  onTestFinished(() => fs.rmSync(folder, { recursive: true }));
  return { folder, file: join(folder, "backup.tar.gz"), home: join(folder, "home") };
}

function put(root, files) {
  for (const [name, text] of Object.entries(files)) {
    fs.mkdirSync(dirname(join(root, name)), { recursive: true });
    fs.writeFileSync(join(root, name), text);
  }
}

function archiveOf(entries, format = 1) {
  const archive = pack();
  archive.entry({ name: "hooman-backup.json" }, JSON.stringify({ format, home: "/old", at: 1, leftOut: [] }));
  for (const [header, body] of entries) archive.entry(header, body);
  archive.finalize();
  return buffer(archive).then(gzipSync);
}

test("a running home comes back at another path, and what may have run since is held", async () => {
  const { file, home, folder } = scratch();
  const old = await startedHost({ agent: { command: "no-such-agent" } });
  await old.say("ana", "still waiting");
  put(old.home, { "workspaces/w/long/name": "x".repeat(200_000), "sandboxes/s/run/1/tmp": "" });
  put(folder, { outside: "not in the home" });
  fs.symlinkSync(folder, join(old.home, "workspaces/w/link"));
  await backUp(old.config, file);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  expect(gunzipSync(fs.readFileSync(file)).includes("not in the home")).toBe(false);
  await expect(backUp(old.config, file)).rejects.toThrow("exists already");

  const sentAt = Date.now() - 1;
  expect((await restore({ home }, file)).held).toBeGreaterThan(0);
  expect(fs.readFileSync(join(home, "workspaces/w/long/name"))).toHaveLength(200_000);
  expect(fs.readlinkSync(join(home, "workspaces/w/link"))).toBe(folder);
  expect(fs.readdirSync(join(home, "sandboxes/s"))).toEqual([]);
  await expect(restore({ home }, file)).rejects.toThrow(`${home} is not empty`);

  put(home, { "config.json": '{"agent": "echo"}' });
  const config = loadConfig({ env: { HOOMAN_HOME: home }, userHome: home, hostChannels: ["desk"] });
  const desk = new InProcessChannel("desk", { onReply() {} });
  const daemon = createDaemon({ config, channels: [desk] });
  onTestFinished(() => daemon.close(AbortSignal.abort()));
  await daemon.start();
  const meta = { user: "bo", session: "bo" };
  await desk.send({ id: "again", content: "from before", meta, sent_at: sentAt });
  await desk.send({ id: "new", content: "from after", meta, sent_at: Date.now() });
  const states = () =>
    Promise.all(["1", "2", "3"].map(async (id) => (await daemon.api.call("messages.show", { id })).state));
  await expect.poll(states).toEqual(["set-aside", "set-aside", "finished"]);
  await daemon.api.call("messages.retryAll", {});
  await expect.poll(states).toEqual(["finished", "finished", "finished"]);
});

test("secrets are left out unless they are asked for", async () => {
  const { file, home, folder } = scratch();
  const paths = homePaths({ HOOMAN_HOME: join(folder, "old") }, folder);
  const server = {
    command: "x",
    args: ["--token", "hush-hush-argument"],
    env: { DB_PASSWORD: "hush", REGION: "north", API_KEY: `\${KEY}` },
  };
  put(paths.home, {
    ".env": "KEY=hush-variable",
    "mcp.json.bak": "hush-copy",
    "state/mcp/logins/people/a/crm.json": "hush-login",
    "mcp.json": `// Mine.\n// "API_KEY": "hush-hush-comment"\n${JSON.stringify({ mcpServers: { db: server } })}`,
  });
  await backUp({ paths, store: {} }, file);
  expect(String(gunzipSync(fs.readFileSync(file)))).not.toContain("hush");
  expect((await restore({ home }, file)).leftOut.join()).toContain(
    "Set MCPSERVERS_DB_ENV_DB_PASSWORD in .env",
  );
  expect(fs.readFileSync(join(home, "mcp.json"), "utf8")).toMatch(/Mine.*"north".*"\$\{KEY\}"/s);

  await backUp({ paths, store: {} }, `${file}.all`, { secrets: true });
  expect(String(gunzipSync(fs.readFileSync(`${file}.all`))).match(/hush/g)).toHaveLength(8);
});

test("a damaged, newer or straying backup is refused by name, and changes nothing", async () => {
  const { file, home, folder } = scratch();
  const good = await archiveOf([[{ name: "notes.md" }, "hello"]]);
  const newer = new DatabaseSync(file);
  newer.exec("PRAGMA user_version = 999");
  newer.close();
  const cases = [
    [Buffer.alloc(0), "damaged"],
    [Buffer.from("text"), "damaged"],
    [good.subarray(0, -4), "damaged"],
    [Buffer.concat([good.subarray(0, -8), Buffer.alloc(4), good.subarray(-4)]), "damaged"],
    [await archiveOf([], 2), "a newer Hooman"],
    [
      await archiveOf([
        [{ name: "state", type: "directory" }],
        [{ name: "state/hooman.db" }, fs.readFileSync(file)],
      ]),
      "a newer Hooman",
    ],
    [await archiveOf([[{ name: "../../out" }, "x"]]), "not inside"],
    [await archiveOf([[{ name: join(folder, "out") }, "x"]]), "not inside"],
    [
      await archiveOf([[{ name: "a", type: "symlink", linkname: folder }], [{ name: "a/out" }, "x"]]),
      "not inside",
    ],
    [await archiveOf([[{ name: "state", type: "symlink", linkname: folder }]]), "of a kind"],
  ];
  for (const [bytes, why] of cases) {
    fs.writeFileSync(file, bytes);
    await expect(restore({ home }, file)).rejects.toThrow(new RegExp(`${file}: .*${why}`));
    expect(fs.readdirSync(folder)).toEqual(["backup.tar.gz"]);
  }
});

test("at another path, the store and the checkouts name the new home's files, and people's words stay", async () => {
  const { file, home, folder } = scratch();
  const paths = homePaths({ HOOMAN_HOME: join(folder, "old") }, folder);
  const [photo, origin] = [join(paths.workspaces, "photo"), { server: "desk" }];
  const event = {
    channel: "c",
    origin,
    content: photo,
    attachments: [{ path: photo, copied: true }],
    takesReplies: true,
  };
  const store = openSqliteStore(paths.store);
  await store.add({ server: "desk", conversation: "c", replyId: "r", event, receivedAt: 1 }, { backlog: 1 });
  const replies = [{ id: "r", origin, kind: "answer", text: "", attachments: [photo, `${photo}2`] }];
  await store.update("c", {}, { message: 1, at: 1, replies });
  await store.close();
  const record = "workspaces/checkouts/records/a.host.json";
  put(paths.home, { [record]: JSON.stringify({ path: join(paths.workspaces, "checkouts/app") }) });
  await backUp({ paths, store: {} }, file);
  await restore({ home }, file);

  const restored = openSqliteStore(join(home, "state/hooman.db"));
  expect([...(await restored.filesInUse())]).toEqual([
    `${home}/workspaces/photo`,
    `${home}/workspaces/photo2`,
  ]);
  expect((await restored.showMessage(1)).event.content).toBe(photo);
  await restored.close();
  expect(fs.readFileSync(join(home, record), "utf8")).toContain(`${home}/workspaces/checkouts/app`);
});

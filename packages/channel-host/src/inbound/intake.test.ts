import { execFileSync } from "node:child_process";
import {
  existsSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { METHOD } from "@hooman/channel-protocol";
import type { Receipt } from "@hooman/core";
import { expect, onTestFinished, test, vi } from "vitest";
import { BASE, DURABLE, scratch, stage } from "../../test/stage.ts";

const FULL: Receipt = { accepted: false, reason: "disk full", retry: true };

test("events are acknowledged together, and only once they are stored", async () => {
  const { server, inbox } = stage(DURABLE);
  const commit = Promise.withResolvers<Receipt>();
  inbox.judge = () => commit.promise;
  for (const id of ["a", "b", "c"]) server.send({ id, content: id });
  await new Promise(setImmediate);
  expect(server.got(METHOD.ack)).toEqual([]);
  commit.resolve({ accepted: true });
  await expect.poll(() => server.got(METHOD.ack)).toEqual([{ ids: ["a", "b", "c"] }]);
});

test("while the store fails, a server with acks is told to retry", async () => {
  const { host, server, inbox, problems } = stage(DURABLE);
  inbox.judge = () => FULL;
  server.send({ id: "a", content: "" });
  await host.close();
  expect(server.got(METHOD.reject)).toEqual([{ id: "a", reason: "disk full", retry: true }]);
  expect([server.got(METHOD.ack), problems]).toEqual([[], ["Events have to wait: disk full"]]);
});

test("an event that was rejected with retry is not overtaken by a later one of its chat", async () => {
  const { host, server, inbox, stored } = stage(DURABLE);
  const send = (id: string, session = "a") => server.send({ id, content: id, meta: { session } });
  inbox.judge = () => FULL;
  for (const [index, id] of ["1", "2", "1", "3"].entries()) {
    send(id);
    await expect.poll(() => server.got(METHOD.reject)).toHaveLength(index + 1);
  }
  inbox.judge = () => ({ accepted: true });
  send("elsewhere", "b");
  await expect.poll(() => stored).toHaveLength(1);
  send("4");
  send("2");
  await host.close();
  expect(stored.map(({ id }) => id)).toEqual(["elsewhere", "1", "2", "3", "4"]);
  expect(server.got(METHOD.ack).at(-1)).toEqual({ ids: ["1", "2", "3", "4"] });
  expect(server.got(METHOD.reject).map(({ id }) => id)).toEqual(["1", "2", "1", "3"]);
});

test("a rejected event that its server has given up is forgotten", async () => {
  let now = 0;
  const { host, server, inbox, stored } = stage(DURABLE);
  const clock = vi.spyOn(performance, "now").mockImplementation(() => now);
  onTestFinished(() => clock.mockRestore());
  inbox.judge = ({ id }) => (now === 0 && id === "old" ? FULL : { accepted: true });
  server.send({ id: "old", content: "" });
  await expect.poll(() => server.got(METHOD.reject)).toHaveLength(1);
  now = 61_000;
  server.send({ id: "new", content: "" });
  await host.close();
  expect(stored.map(({ id }) => id)).toEqual(["new"]);
});

test("while the store fails, the events of a server without acks are held in order", async () => {
  const { server, inbox, stored, problems } = stage(BASE);
  inbox.judge = () => Promise.reject(new Error("disk full"));
  server.send({ content: "1" });
  server.send({ content: "2" });
  await expect.poll(() => problems).toHaveLength(1);
  inbox.judge = () => ({ accepted: true });
  server.send({ content: "3" });
  await expect.poll(() => stored.map(({ content }) => content)).toEqual(["1", "2", "3"]);
});

test("events that are still held at shutdown are reported as lost", async () => {
  const { host, server, inbox, problems } = stage(BASE);
  inbox.judge = () => FULL;
  server.send({ content: "1" });
  await host.close();
  expect(problems.at(-1)).toMatch(/1 events were lost/);
});

test("a flood is paused long before it fills memory, and all of it arrives in order", async () => {
  const { host, server, stored } = stage(DURABLE);
  const content = "x".repeat(4096);
  let mostInFlight = 0;
  for (let sent = 0; sent < 5000; sent++) {
    while (server.pauses > 0) await new Promise(setImmediate);
    server.send({ id: sent, content });
    mostInFlight = Math.max(mostInFlight, sent - stored.length);
  }
  await host.close();
  expect(mostInFlight).toBeLessThan(256);
  expect(stored.map(({ id }) => Number(id))).toEqual([...Array(5000).keys()]);
  expect(server.pauses).toBe(0);
});

function withFiles() {
  const base = scratch();
  const [root, copies] = [join(base, "root"), join(base, "copies")];
  mkdirSync(root);
  writeFileSync(join(root, "photo.png"), "pixels");
  const staged = stage(DURABLE, {
    settings: () => ({ attachmentRoots: [root] }),
    attachmentDirectory: () => copies,
  });
  return { ...staged, base, root, copies, photo: join(root, "photo.png") };
}

test("an attachment is copied before the ack, and its event keeps its place", async () => {
  const { server, stored, photo, copies } = withFiles();
  server.send({ id: "a", content: "" });
  server.send({ id: "b", content: "", attachments: [photo, photo] });
  server.send({ id: "c", content: "" });
  await expect.poll(() => server.got(METHOD.ack).flatMap(({ ids }) => ids)).toEqual(["a", "b", "c"]);
  rmSync(photo);
  expect(stored[1]?.attachments).toEqual([
    { path: expect.stringMatching(`^${copies}/.*/photo.png$`), copied: true },
  ]);
  const copy = stored[1]?.attachments?.[0]?.path ?? "";
  expect([readFileSync(copy, "utf8"), statSync(copy).mode & 0o777]).toEqual(["pixels", 0o600]);
});

test("any path but a regular file really inside the roots stays an unread link", async () => {
  const { host, server, stored, base, root, copies } = withFiles();
  mkdirSync(`${root}-next-door`);
  for (const secret of [join(base, "secret"), `${root}-next-door/secret`]) writeFileSync(secret, "key");
  symlinkSync(join(base, "secret"), join(root, "link"));
  symlinkSync(base, join(root, "up"));
  execFileSync("mkfifo", [join(root, "pipe")]);
  const inside = ["../secret", "link", "up/secret", "pipe", "missing", ".", "nul\0"].map(
    (name) => `${root}/${name}`,
  );
  const attachments = [...inside, `${root}-next-door/secret`, "photo.png", "", "https://example.com/a.png"];
  server.send({ id: "a", content: "", attachments });
  await host.close();
  expect(stored[0]?.attachments).toEqual(attachments.map((path) => ({ path, copied: false })));
  expect(existsSync(copies)).toBe(false);
});

test("an attachment that cannot be copied is not acknowledged", async () => {
  const { host, server, photo, copies } = withFiles();
  writeFileSync(copies, "a file where the directory should be");
  server.send({ id: "a", content: "", attachments: [photo] });
  await host.close();
  expect([server.got(METHOD.ack), server.got(METHOD.reject)]).toMatchObject([
    [],
    [{ id: "a", retry: true, reason: expect.stringContaining("An attachment could not be stored") }],
  ]);
});

test("a rejected event leaves no copy behind", async () => {
  const { host, server, inbox, photo, copies } = withFiles();
  inbox.judge = () => FULL;
  server.send({ id: "a", content: "", attachments: [photo] });
  await host.close();
  expect(readdirSync(copies)).toEqual([]);
});

test("an event that is sent five times before its ack, and once after, leaves one copy", async () => {
  const { host, server, inbox, photo, copies, stored } = withFiles();
  writeFileSync(photo, Buffer.alloc(20_000_000));
  inbox.judge = () => ({ accepted: true, dropped: stored.length > 0 });
  const event = { id: "a", content: "", attachments: [photo] };
  for (let count = 0; count < 5; count++) server.send(event);
  await expect.poll(() => server.got(METHOD.ack)).toEqual([{ ids: ["a"] }]);
  expect(stored).toHaveLength(1);
  server.send(event);
  await host.close();
  expect([server.got(METHOD.ack).length, readdirSync(copies).length]).toEqual([2, 1]);
});

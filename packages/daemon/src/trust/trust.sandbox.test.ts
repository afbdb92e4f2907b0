import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { SHELL_AGENT, startedHost } from "../../test/host.ts";

const permissions = { operators: ["desk:boss"] };
const tap = "allow_once";
const confined = (sandbox = {}, more = {}) =>
  startedHost({ agent: { ...SHELL_AGENT, sandbox }, permissions, ...more });
/** Only a sandbox has that folder. */
const WHERE = "run test -d /run/hooman && echo sandbox || echo host";

test("an operator runs on the host, and a member approves their own commands in a sandbox", async () => {
  const { say, home } = await confined();
  writeFileSync(join(home, ".env"), "TOKEN=home-secret");
  expect(await say("boss", `run cat ${home}/.env; echo boss-secret > notes`, { tap })).toContain(
    "home-secret",
  );
  expect(await say("ana", "run echo ana-secret > notes; cat notes", { tap })).toBe("ana-secret");
  expect(await say("bo", `run grep -rs -e -secret ${home}; find ${home} -type s`, { tap })).toBe("no output");
});

test("a group moves into a sandbox once someone else writes, with its files, and stays there until /new", async () => {
  const { say } = await confined();
  const inGroup = (user, text) => say(user, text, { group: "team", tap });
  expect(await inGroup("boss", `${WHERE}; echo plan > plan.md`)).toBe("host");
  expect(await inGroup("ana", `${WHERE}; cat plan.md; mkdir .claude`)).toBe("sandbox\nplan");
  expect(await inGroup("boss", WHERE)).toBe("sandbox");
  await inGroup("boss", "/new");
  expect(await inGroup("boss", `${WHERE}; ls -A`)).toBe("host\nattachments\nplan.md");
});

test("the nearest setting wins, and an edit applies to the next turn", async () => {
  const routes = [{ match: { user: "trusted" }, sandbox: false, approvers: "requester" }];
  const { say, daemon, load } = await confined(true, { routes, sandbox: false });
  expect(await say("boss", WHERE, { tap })).toBe("sandbox");
  expect(await say("trusted", WHERE, { tap })).toBe("host");
  await daemon.reconfigure(load({ agent: { ...SHELL_AGENT, sandbox: {} }, permissions }));
  expect(await say("boss", WHERE, { tap })).toBe("host");
  expect(await say("trusted", WHERE, { tap })).toBe("sandbox");
});

test("with ask: false, commands run unasked and audited in a sandbox, but not on the host or for a guest", async () => {
  const { say, requests, decisions } = await confined({ ask: false });
  expect(await say("ana", "run echo one")).toBe("one");
  expect(await say("ana", "sneak echo two")).toBe("two");
  expect(await say("jo", "run echo three", { guest: true })).toContain("denied");
  expect(requests).toEqual([]);
  expect(decisions.map(({ action, allowed }) => [action, allowed])).toEqual([
    ["agent:execute(echo one)", true],
    ["agent:execute(echo two)", true],
    ["agent:execute(echo three)", false],
  ]);
  await say("boss", "run echo four", { tap });
  expect(requests).toHaveLength(1);
});

test("a new host is an approval in the chat", async () => {
  const { say, requests } = await confined({ ask: false });
  expect(await say("ana", "run curl -sS http://docs.invalid", { tap: "deny" })).toContain("not approved");
  expect(JSON.stringify(requests)).toContain("docs.invalid");
});

test("the proxy's tools work from inside, and send_file sends nothing that a link leads to", async () => {
  const { say, home, replies } = await confined({ ask: false });
  writeFileSync(join(home, "secret.txt"), "home-secret");
  await say("ana", `run echo mine > mine.txt; ln -s ${home}/secret.txt link.txt`);
  expect(await say("ana", 'call send_file {"path": "mine.txt"}')).toContain("will be attached");
  expect(await say("ana", 'call send_file {"path": "link.txt"}', { tap })).toContain('"isError":true');
  await say("ana", `run d=$PWD; cd ..; mv $d old; ln -s ${home} $d`);
  expect(await say("ana", 'call send_file {"path": "secret.txt"}', { tap })).toContain('"isError":true');
  expect(replies.filter(({ attachments }) => attachments?.length)).toHaveLength(1);
});

test("with the scope of a user, their private chats share a sandbox, and a group does not", async () => {
  const { say, desk, replies } = await confined({ scope: "user", ask: false });
  await say("ana", "run echo mine > ~/notes");
  await desk.send({
    id: "2",
    content: "run cat ~/notes",
    private: true,
    meta: { user: "ana", session: "topic" },
  });
  await expect.poll(() => replies.at(-1).text).toBe("mine");
  expect(await say("ana", "run cat ~/notes", { group: "team" })).toContain("No such file");
  expect(await say("bo", "run cat ~/notes")).toContain("No such file");
});

test("a sandbox that cannot be set up holds its messages, and nobody else's", async () => {
  const agents = { lost: { ...SHELL_AGENT, cwd: "/no/such/project", sandbox: {} } };
  const { say } = await confined({}, { agents, routes: [{ match: { user: "ana" }, agent: "lost" }] });
  expect(await say("ana", "run true")).toMatch(/project does not exist.*is kept/s);
  expect(await say("bo", WHERE, { tap })).toBe("sandbox");
});

test("routes that share a thread share no sandbox, and the host's files stay with the route that made them", async () => {
  const routes = [
    { match: { user: "eng" }, sandbox: { ask: false, hosts: ["example.com"] } },
    { match: { user: "boss" }, sandbox: false },
  ];
  const { say } = await confined({ ask: false }, { routes });
  const inThread = (user, command) => say(user, `run ${command}`, { group: "team", tap });
  await inThread("boss", "echo boss-secret > plan");
  await inThread("eng", "echo eng-secret > notes; echo eng-secret > ~/notes");
  expect(await inThread("cy", "grep -rs -e -secret . ~; echo planted > notes")).toBe("no output");
  expect(await inThread("eng", "cat notes; ls plan")).toMatch(/^eng-secret\n.*No such file/);
});

test("a terminal that joins a private chat works in that person's sandbox", async () => {
  const { say, daemon } = await confined({ scope: "user", ask: false });
  await say("ana", "run echo mine > ~/notes");
  const { conversation } = await daemon.api.call("conversations.show", { conversation: "desk:ana" });
  await daemon.api.call("local.send", { id: "1", session: `join:${conversation}`, text: "run cat ~/notes" });
  await expect.poll(async () => (await daemon.api.call("messages.show", { id: "2" })).answer).toBe("mine");
});

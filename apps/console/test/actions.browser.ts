import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FakeAgent, FakeChannel, Home, startHome, waitFor } from "../../cli/test/harness/index.ts";
import { downloaded, openConsole, press, see } from "./browser.ts";
import { openStore, startTeam } from "./team.ts";

const card = (page, hasText) => page.getByRole("article").filter({ hasText });
const row = (page, hasText) => page.getByRole("listitem").filter({ hasText });
const visit = (page, name) => page.getByRole("navigation").getByRole("link", { name }).click();

test("a decision closes the chat's buttons, reaches the agent and is recorded as the console's", async () => {
  const { home, slack, telegram } = await startTeam();
  const page = await openConsole(home);
  await page.getByRole("link", { name: "3 requests are waiting" }).press("Enter");
  expect(await card(page, "charge.ts").locator(".added").first().textContent()).toContain("gateway.charge");
  await card(page, "charge.ts")
    .getByRole("button", { name: "Allow", exact: true, disabled: false })
    .press("Enter");
  await card(page, "charge.ts").waitFor({ state: "detached" });
  await card(page, "kubectl").getByLabel("Reason for denying").fill("Not during the sale");
  await press(card(page, "kubectl"), "Deny");
  await card(page, "kubectl").waitFor({ state: "detached" });
  await press(page, "Thursday");
  await see(page, "Nothing is waiting");

  await expect
    .poll(() => slack.replies.map(({ text }) => text).join())
    .toMatch(/Fixed\..*Left alone\..*Thursday/s);
  expect(slack.received("notifications/hooman/channel/resolved").map(({ outcome }) => outcome)).toEqual([
    "allowed",
    "denied",
    "answered",
  ]);
  expect(telegram.approvals).toEqual([]);
  await page.goto("/audit?q=console&outcome=denied");
  await see(row(page, "kubectl"), "by console");
  expect(await page.getByRole("listitem").count()).toBe(1);
});

test("a long request is shown whole, and allowing it for the task covers the next", async () => {
  const command = Array.from({ length: 300 }, (_, line) => `echo line-${line}-of-the-script`).join("\n");
  const agent = new FakeAgent(async (turn) => `${await turn.permit(command)} ${await turn.permit("ls")}`);
  const chat = new FakeChannel();
  const page = await openConsole(await startHome({ agent, servers: { chat } }));
  const reply = chat.exchange("go");
  await visit(page, "Approvals");
  await see(page, "line-150-of");
  await press(page, "Allow for this task");
  expect((await reply).text).toBe("true true");
});

test("an operator stops a turn, retries a message, searches, runs jobs, pairs and blocks", async () => {
  const { home, agent, slack } = await startTeam();
  const page = await openConsole(home);
  await page.getByRole("link", { name: "slack:support" }).click();
  await page.reload();
  await see(page, "There were 42 tickets");
  await press(page, "Stop");
  await waitFor(() => agent.turnsOf("Summarise this week's support tickets")[0].cancelled);
  await page.getByText("Changes").click();
  await see(page, "No changes");

  await visit(page, "Now");
  await press(row(page, "Translate the contract"), "Retry");
  await waitFor(() => agent.turnsOf("Translate the contract into German").length === 2);
  await page.goto("/conversation?key=slack:hooman/channel:legal");
  await press(card(page, "failed"), "Drop");
  await see(page, "dropped");

  await visit(page, "Conversations");
  await page.getByRole("searchbox").fill("nightly");
  await page.waitForURL(/q=nightly/);
  await page.reload();
  await see(row(page, "slack:builds"), "nightly");
  expect(await page.getByRole("listitem").count()).toBe(1);

  await visit(page, "Jobs");
  await press(row(page, "changelog"), "Run now");
  await waitFor(() => agent.turns.some(({ text }) => text.includes("Draft the weekly changelog")));
  await press(row(page, "alerts"), "Pause");
  await see(row(page, "alerts"), "Resume");

  await visit(page, "People");
  await page.getByLabel("Pairing code for telegram").fill("K7Q2MX");
  await press(page, "Pair");
  await press(row(page, "Dara Okafor"), "Revoke");
  await row(page, "Dara Okafor").waitFor({ state: "detached" });
  await press(row(page, "slack:ben"), "Block");
  await see(row(page, "slack:ben"), "Unblock");
  expect(slack.approvals).toHaveLength(2);
});

test("the chat streams, asks, and carries files both ways", async () => {
  const drawing = `<svg onload="alert(1)"/>${" ".repeat(2_500_000)}.`;
  const agent = new FakeAgent(async (turn) => {
    turn.say("Reading it now");
    await turn.permit("wc -l sales.csv");
    writeFileSync(join(turn.session.cwd, "chart.svg"), drawing);
    await turn.call("send_file", { path: "chart.svg" });
    return " and here it is.";
  });
  const page = await openConsole(await startHome({ agent }));
  await visit(page, "Chat");
  await page
    .locator("input[type=file]")
    .setInputFiles({ name: "sales €.csv", mimeType: "text/csv", buffer: Buffer.from("a,b") });
  await page.getByLabel("Message").fill("Chart this");
  await page.keyboard.press("Enter");
  await see(page, "Reading it now");
  await press(page, "Allow");
  const chart = await downloaded(page, "Download chart.svg");
  expect(readFileSync(chart.path, "utf8") === drawing).toBe(true);
  expect(readFileSync((await downloaded(page, "Download sales €.csv")).path, "utf8")).toBe("a,b");
  expect(JSON.stringify(agent.turns[0].prompt)).toContain("sales");
});

test("a conversation's checkout is shown as a coloured diff", async () => {
  const { path, env } = new Home();
  const git = (...args) =>
    execFileSync("git", ["-c", "user.name=a", "-c", "user.email=a@example.com", ...args], { cwd: path, env });
  writeFileSync(join(path, "notes.txt"), "old\n");
  for (const args of [
    ["init", "-q"],
    ["add", "."],
    ["commit", "-qm", "Begin"],
  ])
    git(...args);
  const agent = new FakeAgent(({ session }) => {
    writeFileSync(join(session.cwd, "notes.txt"), "new\n");
    return "Edited.";
  });
  const chat = new FakeChannel();
  const config = { projects: { app: path }, permissions: { operators: ["chat:ana"] } };
  const home = await startHome({ agent, servers: { chat }, config });
  await chat.exchange("/project app");
  await chat.exchange("Edit the notes");
  const page = await openConsole(home);
  await page.goto("/conversation?key=chat:hooman/channel:general&view=changes");
  await see(page, "1 file changed");
  expect(await page.locator(".removed, .added").allTextContents()).toEqual(["-old", "+new"]);
});

test("text stays text, on the page and in an export", async () => {
  const markup =
    "<img src=x onerror=alert(1)> ![pixel](http://127.0.0.1:9/p.png) [link](javascript:alert(1))";
  const agent = new FakeAgent(async (turn) => `${await turn.permit("ls")} ${markup}`);
  const servers = { chat: new FakeChannel() };
  const home = await startHome({ agent, servers, flags: ["--yolo"] });
  await servers.chat.exchange(`hi ${markup}`);
  using store = openStore(home);
  const decision = {
    at: Date.now(),
    message: 0,
    conversation: "c",
    requester: "@ana",
    action: "=1+1",
    input: "-2",
    allowed: true,
    by: "yolo",
  };
  store.prepare("INSERT INTO decisions VALUES (NULL, ?, 0, ?)").run(decision.at, JSON.stringify(decision));

  const page = await openConsole(home);
  await page.goto("/conversation?key=chat:hooman/channel:general");
  await see(page, "true <img src=x onerror=alert(1)>");
  expect(await page.locator("main img, main a[href^=javascript]").count()).toBe(0);
  await visit(page, "Audit");
  expect(readFileSync((await downloaded(page, "Export as CSV")).path, "utf8")).toContain(
    `"'=1+1","'-2","'@ana"`,
  );
});

test("it says when the daemon is away, and comes back by itself", async () => {
  const home = await startHome();
  const page = await openConsole(home);
  await see(page, "Nothing is running");
  await home.stop();
  await see(page, "The daemon is away");
  await visit(page, "Conversations");
  await home.start();
  await see(page, "No conversations yet");
  await page.getByText("The daemon is away").waitFor({ state: "detached" });
});

test("lists stay paged on a million turns", async () => {
  const home = await startHome();
  await home.stop();
  {
    using store = openStore(home);
    store.exec(`
      WITH RECURSIVE numbers (n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM numbers WHERE n < 1000000)
      INSERT INTO messages (server, conversation, user, reply_id, is_command, state, open, received_at, ended_at)
      SELECT 'chat', 'chat:' || (n % 5000), 'u' || (n % 200), n, 0, 'finished', 0, ${Date.now()}, ${Date.now()} FROM numbers;
      INSERT INTO events SELECT id, json_object('origin', json_object('server', 'chat'), 'content', 'Note ' || id) FROM messages;
      INSERT INTO decisions SELECT NULL, ended_at, id, json_object('at', ended_at, 'action', 'tool_' || id, 'input', '',
        'requester', '', 'by', 'grant', 'conversation', conversation, 'allowed', json('true')) FROM messages`);
  }
  await home.start();
  const page = await openConsole(home);
  for (const [address, role, size, more] of [
    ["/conversations", "listitem", 25, "Show more"],
    ["/conversation?key=chat:7", "article", 20, "Show earlier messages"],
    ["/audit", "listitem", 50, "Look further back"],
    ["/people", "listitem", 50, "Show more"],
  ]) {
    await page.goto(address);
    await expect.poll(() => page.getByRole(role).count()).toBe(size);
    await press(page, more);
    await expect.poll(() => page.getByRole(role).count()).toBe(2 * size);
    const slowest = await page.evaluate(() =>
      Math.max(
        ...performance
          .getEntriesByType("resource")
          .filter(({ name }) => name.includes("/call/"))
          .map(({ duration }) => duration),
      ),
    );
    console.log(`The slowest call of ${address} took ${Math.round(slowest)} ms.`);
  }
  expect(await page.getByText("5000 messages").count()).toBe(100);
});

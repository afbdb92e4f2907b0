import { readFileSync } from "node:fs";
import { expect, onTestFinished, test, vi } from "vitest";
import { callAs } from "../../../../channel-protocol/test/callers.ts";
import { FakeSlack } from "../../test/fake-slack.ts";
import { launch, start } from "../../test/start.ts";

const general = { channel: "CGENERAL" };
const alert = { ...general, user: undefined, subtype: "bot_message", bot_id: "BALERT", username: "Grafana" };
const contents = (paths = []) => paths.map((path) => readFileSync(path, "utf8"));

test("a mention under an alert brings the alert's text and the thread's files", async () => {
  const { slack, host } = await start();
  const blocks = [{ type: "header", text: { type: "plain_text", text: "Disk full" } }];
  const thread = { ...general, thread_ts: slack.say("", { ...alert, blocks }).ts };
  slack.say("", { ...thread, user: "UBOB", files: [slack.share("df.txt", "100%")] });
  slack.say("<@UBOT> why?", thread);
  const { content, event, attachments } = await host.nextEvent();
  expect([content, ...contents(attachments)]).toEqual(["why?", "100%"]);
  expect(event.earlier_messages).toMatchObject([
    { name: "Grafana", text: "Disk full" },
    { files: [{ name: "df.txt" }] },
  ]);
});

test("a file from Slack Connect is looked up, and a forward's file comes along", async () => {
  const { slack, host } = await start();
  const { id } = slack.share("a.txt", "connect");
  const attachments = [{ is_share: true, text: "see", files: [slack.share("b.txt", "forwarded")] }];
  slack.say("look", {
    files: [
      { id, file_access: "check_file_info" },
      { id: "F9", mode: "tombstone" },
    ],
    attachments,
  });
  const event = await host.nextEvent();
  expect(contents(event.attachments)).toEqual(["connect", "forwarded"]);
  expect(event.content).toContain("has been deleted");
});

test("an edit and a deletion replace the original, and a link's preview does not", async () => {
  const { slack, host } = await start();
  const { ts } = slack.say("at 5");
  slack.edit(ts, { text: "at 6" });
  slack.edit(ts, { attachments: [{ title: "A preview" }] });
  slack.remove(ts);
  const { id } = await host.nextEvent();
  expect(await host.nextEvent()).toMatchObject({ content: "at 6", replaces: id });
  expect(await host.nextEvent()).toMatchObject({ content: expect.stringContaining("deleted"), replaces: id });
});

test("an edit that adds the mention is a new message, and others in a channel are not heard", async () => {
  const { slack, host } = await start();
  const [{ ts }, other] = [slack.say("helo", general), slack.say("lunch?", general)];
  slack.remove(other.ts);
  for (const text of ["hello", "<@UBOT> hello"]) slack.edit(ts, { text });
  expect(await host.nextEvent()).toSatisfy((event) => event.content === "hello" && !event.replaces);
});

test("an edit during downtime is heard, and a message that was missed and edited is heard once", async () => {
  const { slack, host } = await start();
  const { ts } = slack.say("at 5");
  const { id } = await host.nextEvent();
  slack.hangUp();
  slack.edit(ts, { text: "at 6" });
  slack.edit(slack.write("helo").ts, { text: "hello" });
  slack.write("last");
  await expect
    .poll(() => host.events.map(({ content, replaces }) => [content, replaces]).slice(1))
    .toEqual([
      ["at 6", id],
      ["hello", undefined],
      ["last", undefined],
    ]);
});

test("a listed bot or workflow is an automated sender, and no other is heard", async () => {
  const { slack, host } = await start({ env: { SLACK_BOTS: "BALERT,Wf01,BBOT" } });
  slack.say("<@UBOT> unlisted", { ...alert, bot_id: "BOTHER" });
  slack.say("our own", { ...alert, bot_id: "BBOT" });
  const { ts } = slack.say("Disk full", alert);
  expect(await host.nextEvent()).toMatchObject({
    content: "Disk full",
    automated: true,
    meta: { user: "BALERT", thread: ts },
  });
  slack.say("its own follow-up", { ...alert, thread_ts: ts });
  slack.say("among people", { ...general, thread_ts: ts });
  slack.say("A form", { ...alert, bot_id: "BFLOW", workflow_id: "Wf01" });
  expect(await host.nextEvent()).toMatchObject({ content: "A form", meta: { user: "Wf01" } });
  expect(host.events).toHaveLength(2);
});

test("on Enterprise Grid a person is admitted by their global id, and lists name each workspace", async () => {
  const slack = await new FakeSlack().start();
  slack.workspaces = ["T1", "T2"];
  const host = await launch(slack, { env: { SLACK_ALLOW: "WADA" } });
  await host.status("ok");
  slack.hangUp();
  slack.write("missed");
  expect(await host.nextEvent()).toMatchObject({ content: "missed", meta: { user: "UADA" } });
  const cursors = [undefined];
  for (const cursor of cursors) {
    const page = await callAs(host)("list_users", { cursor });
    if (page.cursor) cursors.push(page.cursor);
  }
  expect(slack.callsTo(/users\.list/).map(({ body }) => /team_id=(\w+)/.exec(body)[1])).toEqual([
    "T1",
    "T1",
    "T2",
    "T2",
  ]);
});

test("a clock that is 40 days ahead forgets no thread and skips no missed message", async () => {
  const { slack, host } = await start();
  const { ts } = slack.say("<@UBOT> hello", general);
  await host.nextEvent();
  slack.hangUp();
  slack.write("well?", { ...general, thread_ts: ts });
  const real = Date.now;
  const shifted = vi.spyOn(Date, "now").mockImplementation(() => real() + 40 * 86_400_000);
  onTestFinished(() => shifted.mockRestore());
  expect((await host.nextEvent()).content).toBe("well?");
});

test.each([
  [{ SLACK_ALLOW: "B024" }, /Bots go in SLACK_BOTS/],
  [{ SLACK_BOTS: "Grafana" }, /not a name/],
  [{ SLACK_SHARED: "#general" }, /channel ids/],
])("%j could never match, and is refused", async (env, reason) => {
  await expect(start({ env })).rejects.toThrow(reason);
});

import { expect, test } from "vitest";
import { FakeJira } from "../../../packages/channels/jira/test/fake-jira.ts";
import { FakeSlack } from "../../../packages/channels/slack/test/fake-slack.ts";
import { FakeAgent, startHome, waitFor } from "./harness/index.ts";

test("with every tool allowed, only an operator reads another's DM or a project that is not shared", async () => {
  const [slack, jira] = [await new FakeSlack().start(), await new FakeJira().start()];
  jira.create("Open to all");
  jira.create("Salaries", { project: "WEB" });
  const results = [];
  const agent = new FakeAgent(async (turn) => {
    const [name, input] = turn.content.split(" ");
    results.push(input ? (await turn.call(name, JSON.parse(input))).text : "");
    return "Done.";
  });
  // The keys differ from the channels' names, and Jira only serves tools.
  const servers = {
    work: { channel: "slack", env: { ...slack.env, SLACK_ALLOW: "UADA,UEVE" } },
    tickets: { channel: "jira", env: { ...jira.env, JIRA_SHARED: "OPS" } },
  };
  const permissions = { allow: ["work__*", "tickets__*"], operators: ["work:UADA"] };
  await startHome({ servers, agent, config: { permissions } });
  await waitFor(() => slack.connected);
  const ask = async (text, from = {}) => {
    const at = results.length;
    slack.say(text, from);
    await waitFor(() => results.length > at);
    return results[at];
  };
  const eve = { user: "UEVE", channel: "DEVE" };

  await ask("my-secret");
  await ask("her-own-note", eve);
  expect(await ask('work__get_history {"channel":"DADA"}', eve)).toContain("out of reach");
  expect(await ask('work__get_history {"channel":"DEVE"}', eve)).toContain('"text"');
  expect(await ask('tickets__get_issue {"issue":"WEB-2"}', eve)).toContain("JIRA_SHARED");
  expect(await ask('tickets__get_issue {"issue":"OPS-1"}', eve)).toContain("Open to all");

  expect(await ask('work__get_history {"channel":"DEVE"}')).toContain("UEVE");
  expect(await ask('tickets__get_issue {"issue":"WEB-2"}')).toContain("Salaries");
  expect(await ask('<@UBOT> work__get_history {"channel":"DEVE"}', { channel: "CGENERAL" })).toContain(
    "Ask in a private chat",
  );
});

import { expect, test } from "vitest";
import { FakeJira } from "../../test/fake-jira.ts";
import { launch } from "../../test/start.ts";

const DAY_MS = 24 * 60 * 60 * 1000;

test("an issue that has been quiet for a month leaves no record, and one that is heard again keeps its own", async () => {
  const jira = await new FakeJira().start();
  const [quiet, recent, revived] = [jira.create("Quiet"), jira.create("Recent"), jira.create("Revived")];
  const first = await launch({ env: jira.webhooks });
  await first.status("ok");
  for (const issue of jira.issues) await jira.notify("jira:issue_created", issue);
  await expect.poll(() => [...first.records.keys()].filter((key) => key.startsWith("inbox/"))).toEqual([]);
  await first.close();

  const { records } = first;
  const recordsOf = ({ key }: { key: string }) =>
    [...records.keys()].filter((each) => each.endsWith(key)).sort();
  for (const [{ key }, days] of [
    [quiet, 31],
    [recent, 29],
    [revived, 31],
  ] as const) {
    records.set(`heard/${key}`, (records.get(`heard/${key}`) as number) - days * DAY_MS);
  }
  const host = await launch({ env: jira.webhooks, records });
  await host.status("ok");
  await jira.notify("comment_created", revived, { comment: jira.comment(revived, "Still there?") });
  expect((await host.nextEvent()).content).toContain("Still there?");
  expect(jira.issues.map(recordsOf)).toEqual([
    [],
    ["chat/OPS-2", "heard/OPS-2"],
    ["chat/OPS-3", "heard/OPS-3"],
  ]);
});

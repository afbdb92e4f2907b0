import { expect, test } from "vitest";
import { EVE } from "../../test/fake-github.ts";
import { start } from "../../test/start.ts";

test("an answer goes to its review thread, or below the pull request once that is deleted", async () => {
  const { github, host } = await start();
  const pull = github.openPull("");
  github.commentOnCode(pull, "@hooman why?", { replyTo: github.commentOnCode(pull, "Odd") });
  const { meta } = await host.nextEvent();
  await host.reply({ text: "Because", meta });
  expect(github.answers(pull, "reviewComments")).toEqual(["Because"]);
  github.dataOf(pull).reviewComments.length = 0;
  await host.reply({ text: "Still", meta });
  expect(github.answers(pull)).toEqual(["Still"]);
});

test.each(["comments", "reviewComments"])(
  "one of the %s whose response was lost is not posted again",
  async (list) => {
    const { github, host } = await start("webhooks");
    const pull = github.openPull("");
    const thread = list === "comments" ? undefined : `${github.commentOnCode(pull, "Odd", { by: EVE }).id}`;
    const reply = { reply_id: "r1", text: "Once", meta: { session: "acme/app#1", thread } };
    github.intercept(/POST/, () => new Response("", { status: 502 }));
    github.intercept(/POST/, (proceed) => proceed().then(() => new Response("", { status: 502 })));
    for (const _ of ["refused", "taken"]) await expect(host.reply(reply)).rejects.toThrow("502");
    await host.reply(reply);
    expect(github.answers(pull, list)).toEqual(["Once"]);
  },
);

test("a long answer takes several comments, however much its escapes add", async () => {
  const { github, host } = await start("webhooks");
  const issue = github.open("");
  const rows = Array.from({ length: 2500 }, (_, index) => `| ${index} | a*b*c <d> $5 @e |`);
  await host.reply({
    text: ["| n | sum |", "|---|---|", ...rows].join("\n"),
    meta: { session: "acme/app#1" },
  });
  const parts = github.answers(issue).map((part) => part.split("\n"));
  expect(parts.map(([header]) => header)).toEqual(["| n | sum |", "| n | sum |"]);
  expect(parts.flatMap((lines) => lines.slice(2))).toHaveLength(rows.length);
});

test("nothing is posted outside GITHUB_REPOS", async () => {
  const { github, host } = await start("webhooks");
  github.open("", { repo: "acme/site" });
  const reply = host.reply({ text: "Hello", meta: { session: "acme/site#1" } });
  await expect(reply).rejects.toMatchObject({ data: { permanent: true } });
});

test("an answer waits for a permission or a repository, but not for an issue that is gone", async () => {
  const { github, host } = await start("webhooks");
  const isPermanent = (session) =>
    host.reply({ text: "Hello", meta: { session } }).catch(({ data }) => data?.permanent === true);
  github.open("");
  github.intercept(/POST/, () => Response.json({ message: "Resource not accessible" }, { status: 403 }));
  expect(await isPermanent("acme/app#1")).toBe(false);
  expect(await isPermanent("acme/app#2")).toBe(true);
  delete github.repos["acme/app"];
  expect(await isPermanent("acme/app#1")).toBe(false);
});

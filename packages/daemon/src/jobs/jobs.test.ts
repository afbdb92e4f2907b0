import { expect, test } from "vitest";
import { startedHost } from "../../test/host.ts";

const settings = {
  mcpServers: { cron: { channel: "cron" } },
  people: { ana: ["desk:phone", "desk:laptop"] },
  permissions: { allow: ["cron__*"], operators: ["desk:boss"] },
};

async function withCron() {
  const stage = await startedHost(settings);
  await expect.poll(() => stage.say("boss", "/jobs")).toContain("no jobs");
  const add = async (user, prompt, options = {}) => {
    const said = await stage.say(
      user,
      `call cron__add_job ${JSON.stringify({ schedule: "every 1d", prompt })}`,
      options,
    );
    return /"id":"(\w+)"/.exec(said)[1];
  };
  const posted = (text) =>
    expect.poll(() => stage.replies.find((reply) => reply.text.endsWith(`You said: ${text}`)));
  return { ...stage, add, posted, api: stage.daemon.api };
}

test("/jobs shows and changes a person's own jobs, an operator's all in private, and nothing for a guest", async () => {
  const { say, add, posted } = await withCron();
  const [anas, bos] = [await add("phone", "Water `the` plants"), await add("bo", "Feed the cat")];
  expect(await say("laptop", "/jobs")).toMatch(
    /^- `\w+` `` Water `the` plants ``, `every 1d`\. Next at [^\n]+\n\n/,
  );
  expect(await say("boss", "/jobs")).toMatch(/plants.*desk:phone.*cat.*desk:bo/s);
  expect(await say("boss", "/jobs", { group: "team" })).toContain("no jobs");
  expect(await say("phone", "/jobs", { group: "team" })).not.toContain("plants");
  expect(await say("phone", "/jobs", { guest: true })).toContain("not available");
  for (const action of ["pause", "run", "remove"])
    expect(await say("phone", `/jobs ${action} ${bos}`)).toContain("no job");
  expect(await say("phone", "/jobs frobnicate")).toContain("/jobs pause ID");

  expect(await say("laptop", `/jobs pause ${anas}`)).toMatch(/^Paused: .* Paused\.$/);
  await say("laptop", `/jobs run ${anas}`);
  await posted("Water `the` plants").toMatchObject({ meta: { session: "phone" } });
  expect(await say("laptop", `/jobs resume ${anas}`)).toContain("Next at");
  expect(await say("boss", `/jobs remove ${bos}`)).toContain("Removed");
  expect(await say("bo", "/jobs")).toContain("no jobs");
});

test("the API ends one person's jobs, and adds one that reports to a chat", async () => {
  const { api, add, posted } = await withCron();
  const ids = [await add("phone", "One"), await add("laptop", "Two")];
  await add("bo", "Three");
  expect(await api.call("jobs.removeAll", { person: "ana" })).toEqual({ ids });
  expect((await api.call("jobs.list", {})).jobs).toMatchObject([{ prompt: "Three", owner: "desk:bo" }]);
  await expect(api.call("jobs.pause", { id: ids[0] })).rejects.toMatchObject({ code: "not_found" });

  for (const [to, meta] of [
    ["desk:bo", { user: "bo", session: "bo" }],
    ["desk:team", { user: "boss", session: "team" }],
  ]) {
    const { id } = await api.call("jobs.add", { schedule: "1d", prompt: to, to });
    await api.call("jobs.run", { id });
    await posted(to).toMatchObject({ meta });
  }
  for (const [to, problem] of [
    ["dsek:1", "is no chat"],
    ["cron:1", "takes no replies"],
  ])
    await expect(api.call("jobs.add", { schedule: "1d", prompt: "x", to })).rejects.toThrow(problem);
});

test("a job has a guest's powers while its author writes as one", async () => {
  const { say, add, replies, api } = await withCron();
  const id = await add("bo", "call cron__list_jobs {}");
  const runAsGuest = async () => {
    const before = replies.length;
    await api.call("jobs.run", { id });
    await expect.poll(() => replies.length).toBe(before + 1);
    const { messages } = await api.call("messages.list", { states: ["finished"] });
    return (await api.call("messages.show", { id: `${messages[0].id}` })).event.guest === true;
  };
  await say("bo", "hello", { guest: true });
  expect(await runAsGuest()).toBe(true);
  await say("bo", "hello");
  expect(await runAsGuest()).toBe(false);
});

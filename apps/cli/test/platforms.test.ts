import { expect, test } from "vitest";
import { adfToMarkdown } from "../../../packages/channels/jira/src/adf/to-markdown.ts";
import { AUTOMATION, FakeJira } from "../../../packages/channels/jira/test/fake-jira.ts";
import { FakeSlack } from "../../../packages/channels/slack/test/fake-slack.ts";
import { FakeWhatsApp } from "../../../packages/channels/whatsapp/test/fake-whatsapp.ts";
import { CLI, FakeAgent, forever, Home, startHome, waitFor } from "./harness/index.ts";

/** Each platform's fake, with one chat: how to write to it, and what the bot has written there as Markdown. */
const PLATFORMS = {
  async slack() {
    const fake = await new FakeSlack().start();
    const markdown = ({ type, elements }) => {
      const text = elements.map((element) => element.text).join("");
      return type === "rich_text_preformatted" ? `\n\`\`\`\n${text}\n\`\`\`\n` : text;
    };
    const finished = () =>
      fake.posts.filter(({ blocks }) => blocks.length === 1 && blocks[0].type === "rich_text");
    const posts = () => finished().map(({ blocks }) => blocks[0].elements.map(markdown).join(""));
    return {
      fake,
      env: fake.env,
      session: "DADA",
      say: (text) => fake.say(text),
      posts,
      posting: /postMessage|update/,
    };
  },
  async jira() {
    const fake = await new FakeJira().start();
    const issue = fake.create("Disk full");
    const say = (text) => fake.notify("comment_created", issue, { comment: fake.comment(issue, text) });
    const posts = () => fake.ourComments(issue).map(({ body }) => adfToMarkdown(body));
    return { fake, env: fake.webhooks, session: issue.key, say, posts, posting: /POST .*comment/ };
  },
  async whatsapp() {
    const fake = await new FakeWhatsApp().start();
    const posts = () => fake.texts;
    return {
      fake,
      env: fake.env,
      session: "442079460958",
      say: (text) => fake.say(text),
      posts,
      posting: /messages/,
    };
  },
};
const NAMES = Object.keys(PLATFORMS);

/** Waits until this many channels have told the latest daemon that their platform is well. */
const listening = (home, count = 1) =>
  waitFor(() => home.log.filter(({ msg }) => msg === "ok").length >= count);

async function startOn(name, script) {
  const platform = await PLATFORMS[name]();
  const agent = new FakeAgent(script);
  const home = await startHome({ servers: { [name]: { channel: name, env: platform.env } }, agent });
  await listening(home);
  return { ...platform, agent, home };
}

const tooFast = (seconds) => () =>
  new Response("", { status: 429, headers: { "retry-after": `${seconds}` } });

test.each(NAMES)("%s: text that looks like markup arrives as written", async (name) => {
  const answer = "See https://example.com/a_b, a stray ` and <b> and <!channel> and [~accountid:1]";
  const { say, posts } = await startOn(name, () => answer);
  await say("hi");
  await expect.poll(posts).toEqual([answer]);
});

test.each([
  ["slack", 9000],
  ["whatsapp", 9000],
  ["jira", 72_000],
])(
  "%s: %i characters with a code fence and emoji at the cuts arrive as valid parts, in order",
  async (name, size) => {
    const family = "👨‍👩‍👧";
    const lines = Array.from({ length: size / 30 }, (_, index) => `line ${index}`.padEnd(14, "."));
    const answer = `\`\`\`\n${lines.join("\n")}\n\`\`\`\n\n${family.repeat(size / 2 / family.length + 1)}end`;
    const { say, posts } = await startOn(name, () => answer);
    await say("hi");
    await expect.poll(() => posts().at(-1)).toMatch(/end$/);

    const bare = (text) => text.replace(/```|\s/g, "");
    expect(posts().length).toBeGreaterThan(2);
    expect(bare(posts().join(""))).toBe(bare(answer));
    for (const part of posts()) {
      const outsideCode = part.replace(/```[^`]*```/g, "").replaceAll(family, "");
      expect(outsideCode.trim()).toMatch(/^(end)?$/);
    }
  },
);

test("slack: after a 429 on the third edit no edit follows, and the text arrives once", async () => {
  const { fake, say, posts } = await startOn("slack", async (turn) => {
    for (const [index, word] of ["one ", "two ", "three ", "four "].entries()) {
      turn.say(word);
      await waitFor(() => fake.callsTo(/chat\./).some(({ body }) => body.includes(word.trim())));
      if (index === 2) fake.intercept(/update/, tooFast(600));
    }
    return "five";
  });
  say("hi");
  await expect.poll(posts).toEqual(["one two three four five"]);
  expect(fake.callsTo(/update/).at(-1).body).not.toContain("five");
  expect(fake.posts).toHaveLength(1);
});

test.each(["jira", "whatsapp"])(
  "%s: after a 429 nothing is called during the wait, and the text arrives once",
  async (name) => {
    const { fake, say, posts, posting } = await startOn(name, () => "Done.");
    fake.intercept(posting, tooFast(4));
    await say("hi");
    await expect.poll(posts).toEqual(["Done."]);
    const [limited, next] = fake.calls.slice(fake.calls.findIndex(({ line }) => posting.test(line)));
    expect(next.at - limited.at).toBeGreaterThanOrEqual(4000);
  },
);

test.each([
  ["slack", "send_message", "to"],
  ["jira", "add_comment", "issue"],
  ["whatsapp", "send_message", "to"],
])("%s: an answer that the agent also sends with %s arrives once", async (name, tool, argument) => {
  const { say, posts, session } = await startOn(name, async (turn) => {
    if (turn.content.endsWith("again")) return "Next.";
    await turn.call(`${name}__${tool}`, { [argument]: session, text: "Done." });
    return "Done.";
  });
  await say("hi");
  await say("again");
  await expect.poll(posts).toEqual(["Done.", "Next."]);
});

test("slack: an event that arrives only as retries, the last after a restart, makes one turn", async () => {
  const { fake, posts, agent, home } = await startOn("slack");
  const message = fake.write("<@UBOT> deploy", { channel: "CGENERAL" });
  fake.deliver(message, 1);
  await expect.poll(posts).toEqual(["re: deploy"]);
  await home.stop();
  await home.start();
  await listening(home);
  fake.deliver(message, 3, "app_mention");
  fake.say("thanks", { channel: "CGENERAL", thread_ts: message.ts });
  await expect.poll(posts).toEqual(["re: deploy", "re: thanks"]);
  expect(agent.turns).toHaveLength(2);
});

test("slack: our own post, and another bot's answer to it, make no turn", async () => {
  const { fake, posts, agent } = await startOn("slack");
  const thread = { channel: "CGENERAL", thread_ts: fake.say("<@UBOT> one", { channel: "CGENERAL" }).ts };
  await expect.poll(posts).toEqual(["re: one"]);
  fake.say("<@UBOT> I am a bot too", { ...thread, user: "UBOB", bot_id: "BOTHER" });
  fake.say("two", thread);
  await expect.poll(posts).toEqual(["re: one", "re: two"]);
  expect(agent.turns).toHaveLength(2);
});

test("jira: our own comment, and another bot's answer to it, make no turn, even with everybody admitted", async () => {
  const { fake, env, say, posts } = await PLATFORMS.jira();
  const agent = new FakeAgent(() => "Noted.");
  await listening(
    await startHome({ servers: { jira: { channel: "jira", env: { ...env, JIRA_ALLOW: "*" } } }, agent }),
  );
  const [issue] = fake.issues;
  await say("one");
  await expect.poll(posts).toHaveLength(1);
  for (const comment of [
    fake.ourComments(issue)[0],
    fake.comment(issue, "Thanks!", { author: AUTOMATION }),
  ]) {
    await fake.notify("comment_created", issue, { comment });
  }
  await say("two");
  await expect.poll(posts).toHaveLength(2);
  expect(agent.turns.map(({ content }) => content.split("\n").at(-1))).toEqual(["one", "two"]);
});

test("slack: !stop ends the running turn", async () => {
  const { say, agent } = await startOn("slack", forever);
  say("work");
  await waitFor(() => agent.turns[0]);
  say("!stop");
  await expect.poll(() => agent.turns[0].cancelled).toBe(true);
});

test("whatsapp: a tap allows the agent's command", async () => {
  const { fake, say, posts } = await startOn(
    "whatsapp",
    async (turn) => `allowed: ${await turn.permit("make")}`,
  );
  await say("build it");
  await waitFor(() => fake.sent[0]?.interactive);
  await fake.tap(/^Allow/);
  await expect.poll(posts).toEqual(["allowed: true"]);
});

test.each(NAMES)("%s passes hooman channel check", async (name) => {
  const { fake, env, session, say } = await PLATFORMS[name]();
  const home = new Home();
  Object.assign(home.env, env);
  const server = [process.execPath, CLI, "channel", name];
  const check = home.run("channel", "check", "--json", "--wait", "20", "--session", session, "--", ...server);
  // Until the server listens, a webhook finds its port closed.
  await expect
    .poll(async () => (name === "slack" ? fake.connected && say("hi") : (await say("hi")) === 200))
    .toBeTruthy();
  const { passed, results } = JSON.parse((await check).output);
  expect(
    results.filter(({ outcome, details }) => outcome !== "passed" && !/does not declare/.test(details)),
  ).toEqual([]);
  expect(passed).toBe(true);
});

test("a Jira issue arrives, an operator approves its transition in Slack, and the comment lands", async () => {
  const [jira, slack] = [await new FakeJira().start(), await new FakeSlack().start()];
  const agent = new FakeAgent(async (turn) => {
    const { text } = await turn.call("jira__transition_issue", {
      issue: turn.origin.session,
      to: "In Progress",
    });
    return `**Triaged.** ${text}`;
  });
  const home = await startHome({
    servers: { jira: { channel: "jira", env: jira.polling }, slack: { channel: "slack", env: slack.env } },
    agent,
    config: {
      routes: [
        { match: { server: "jira" }, tools: ["jira__*"], escalateTo: { server: "slack", session: "COPS" } },
      ],
      permissions: { operators: ["slack:UBOB"] },
    },
  });
  await listening(home, 2);

  const issue = jira.create("Disk full");
  const prompt = await waitFor(() => slack.posts[0]);
  expect(prompt.channel).toBe("COPS");
  expect(prompt.shown).toMatch(/jira__transition_issue.*OPS-1.*In Progress/s);
  slack.tap(prompt, /^Allow/, "UADA");
  await waitFor(() => slack.callsTo(/postEphemeral/)[0]);
  expect(issue.fields.status.name).toBe("To Do");

  slack.tap(prompt, /^Allow/, "UBOB");
  const comments = () => jira.ourComments(issue).map(({ body }) => adfToMarkdown(body));
  await expect.poll(comments).toEqual(["**Triaged.** OPS-1 is now In Progress."]);
  expect(issue.fields.status.name).toBe("In Progress");
  await expect
    .poll(() => slack.posts.map(({ shown }) => shown))
    .toEqual([expect.stringMatching(/Allowed by [\w ]+$/)]);
  expect(agent.turns).toHaveLength(1);
});

test.each(["slack", "jira"])(
  "%s: what is written while the daemon is dead is answered after it",
  async (name) => {
    const { fake, env, posts } = await PLATFORMS[name]();
    const agent = new FakeAgent((turn) => turn.content.split("\n").at(-1));
    const servers = { [name]: { channel: name, env: fake.polling ?? env } };
    const write = (text) => (name === "slack" ? fake.write(text) : fake.comment(fake.issues[0], text));
    const home = await startHome({ servers, agent });
    await listening(home);
    await home.stop("SIGKILL");
    for (const text of ["one", "two"]) write(text);
    await home.start();
    await expect.poll(posts).toEqual(["one", "two"]);
  },
);

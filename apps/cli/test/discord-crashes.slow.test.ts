import { expect, test } from "vitest";
import { FakeDiscord } from "../../../packages/channels/discord/test/fake-discord.ts";
import { FakeAgent, forever, startHome, waitFor } from "./harness/index.ts";
import { victimsOn } from "./harness/victims.ts";

const POST = /POST .*\/messages$/;

const VICTIMS = {
  channel: async (home, meanwhile) => {
    victimsOn("discord").channel(home);
    meanwhile();
  },
  async daemon(home, meanwhile) {
    await home.stop("SIGKILL");
    meanwhile();
    await home.start();
  },
};

/** Each sends a message with `write`, and calls `kill` when that has come to one point of its way. */
const STEPS = {
  "on the wire": ({ write, kill }) => {
    write();
    kill();
  },
  "written while nobody listens": ({ write, kill }) => kill(write),
  "written after the session has expired": ({ discord, write, kill }) =>
    kill(() => {
      discord.gateway.expire();
      write();
    }),
  "being read back": ({ discord, write, kill }) => {
    discord.intercept(/GET .*\/messages$/, () => kill().then(forever));
    discord.gateway.expire();
    write();
  },
  "fetching its file": ({ discord, write, kill }) => {
    discord.intercept(/attachments/, () => kill().then(forever));
    write();
  },
  "in its turn": ({ hooks, write, kill }) => {
    hooks.push(kill);
    write();
  },
  "about to be answered": atPost("first", ({ kill }) => kill()),
  "answered, but not told so": atPost("first", ({ kill }, post) => post().then(() => kill())),
  "half answered": atPost("second", ({ kill }) => kill()),
  "wholly answered, and down for longer than a nonce lasts": atPost("second", ({ discord, kill }, post) =>
    post().then(() => kill(() => discord.forgetNonces())),
  ),
};

/** A step in which the post of one half of the answer gets no response. */
function atPost(half, act) {
  return (step) => {
    const { discord, write } = step;
    const watch = () =>
      discord.intercept(POST, (post) => {
        if (discord.callsTo(POST).at(-1).body.includes(`${half} half`)) return act(step, post).then(forever);
        watch();
        return post();
      });
    watch();
    write();
  };
}

test.each(Object.keys(VICTIMS))(
  "killing the %s at any step loses no message and repeats no post",
  { timeout: 400_000 },
  async (victim) => {
    const discord = await new FakeDiscord().start();
    const hooks = [];
    const agent = new FakeAgent(async ({ content }) => {
      await hooks.pop()?.();
      return ["first", "second"].map((half) => `${half} half of ${content} ${".".repeat(1500)}`).join("\n\n");
    });
    const home = await startHome({ servers: { discord: { channel: "discord", env: discord.env } }, agent });
    const helps = () => discord.sent.filter(({ content }) => content.includes("/stop"));
    const posts = () => discord.sent.flatMap(({ content }) => /^\w+ half of \w+/.exec(content) ?? []);
    const expected = [];
    await waitFor(() => discord.gateway.sessions.length > 0);

    for (const [index, [name, step]] of Object.entries(STEPS).entries()) {
      const killed = Promise.withResolvers();
      const kill = (meanwhile = () => {}) => {
        killed.resolve(VICTIMS[victim](home, meanwhile));
        return killed.promise;
      };
      const write = () => discord.write(`step${index}`, { attachments: [discord.file("a.txt", "x")] });
      step({ discord, hooks, write, kill });
      await killed.promise;
      expected.push(`first half of step${index}`, `second half of step${index}`);
      await expect.poll(posts, { timeout: 90_000, message: name }).toEqual(expected);
      // Replies keep their order, so after this one no repeat of the answer is still to come.
      discord.write("/help");
      await expect.poll(() => helps().length, { timeout: 90_000 }).toBe(index + 1);
      expect(posts(), name).toEqual(expected);
    }
    expect(agent.turns.filter(({ finished }) => finished).map(({ content }) => content)).toEqual(
      Object.keys(STEPS).map((_, index) => `step${index}`),
    );
  },
);

test("killing the agent in its turn loses no message, and leaves no draft behind", async () => {
  const discord = await new FakeDiscord().start();
  const agent = new FakeAgent(async (turn) => {
    if (agent.turns.length > 1) return `re: ${turn.content}`;
    turn.say("Half an ans");
    await discord.posted("Half an ans");
    turn.connection.kill();
    await forever();
  });
  await startHome({ servers: { discord: { channel: "discord", env: discord.env } }, agent });
  await waitFor(() => discord.gateway.sessions.length > 0);
  discord.write("hello");
  await expect
    .poll(() => discord.sent.map(({ content }) => content), { timeout: 60_000 })
    .toEqual(["re: hello"]);
}, 120_000);

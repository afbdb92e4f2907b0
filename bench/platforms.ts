import assert from "node:assert/strict";
import type { FakeHost } from "@hooman/channel-protocol/testing";
import { freePort } from "../packages/channel-protocol/test/fake-api.ts";
import { FakeDiscord } from "../packages/channels/discord/test/fake-discord.ts";
import { GENERAL } from "../packages/channels/discord/test/world.ts";
import { fakeMail } from "../packages/channels/email/test/fake-mail.ts";
import { ANN } from "../packages/channels/email/test/letters.ts";
import { FakeGitHub } from "../packages/channels/github/test/fake-github.ts";
import { FakeJira } from "../packages/channels/jira/test/fake-jira.ts";
import { FakeSlack } from "../packages/channels/slack/test/fake-slack.ts";
import { FakeTelegram } from "../packages/channels/telegram/test/fake-telegram.ts";
import { FakeWhatsApp } from "../packages/channels/whatsapp/test/fake-whatsapp.ts";
import { callTool } from "./channel-process.ts";

const SECRET = "a-dummy-secret-for-the-bench";
export const TEXT = "What changed today?";

type Work = (host: FakeHost) => Promise<unknown>;

/** One of a thing that a channel does. */
interface Feature {
  readonly name: string;
  /** How many requests it takes, if more than one. The baseline makes as many. */
  readonly requests?: number;
  readonly work: Work;
}

interface Platform {
  readonly env: Record<string, string>;
  readonly features: readonly Feature[];
}

let serial = 0;

function heard(say: () => unknown): Work {
  return async (host) => {
    const [, event] = await Promise.all([say(), host.nextEvent()]);
    assert(JSON.stringify(event).includes(TEXT));
  };
}

/** Each goes to a chat of its own, since a channel keeps to the platform's pace within one. */
function replied(chat: () => { session: string; thread?: string }, lastPost: () => unknown): Work {
  return async (host) => {
    const mark = `build ${++serial}`;
    await host.reply({ text: `**Nothing** has, since ${mark}`, meta: chat() });
    assert(JSON.stringify(lastPost()).includes(mark));
  };
}

/** The fake has only a few channels, so this one takes any numbered one for #general. */
class LargeSlack extends FakeSlack {
  protected override async answer(request: Request): Promise<Response> {
    const body = (await request.text()).replace(/\bchannel=C\d+/, "channel=CGENERAL");
    return super.answer(new Request(request.url, { method: "POST", headers: request.headers, body }));
  }
}

export const PLATFORMS: Record<string, () => Promise<Platform>> = {
  async cron() {
    async function work(host: FakeHost): Promise<void> {
      const { id } = JSON.parse(await callTool(host, "add_job", { schedule: "0 9 * * 1-5", prompt: TEXT }));
      await callTool(host, "remove_job", { id });
    }
    return { env: {}, features: [{ name: "jobs added and removed", requests: 2, work }] };
  },
  async webhook() {
    const port = await freePort();
    const headers = { authorization: `Bearer ${SECRET}` };
    const request = { method: "POST", headers, body: JSON.stringify({ question: TEXT }) };
    const post = async () => (await fetch(`http://127.0.0.1:${port}/hooks/ci`, request)).text();
    return {
      env: { WEBHOOK_PORT: String(port), WEBHOOK_CI_SECRET: SECRET },
      features: [{ name: "calls in", work: heard(post) }],
    };
  },
  async telegram() {
    const fake = await FakeTelegram.start();
    const chat = () => ({ session: String(serial) });
    const features = [
      // Any other text first waits for forwards that may follow it.
      { name: "commands in", work: heard(() => fake.write(`/new ${TEXT}`)) },
      { name: "replies out", work: replied(chat, () => fake.sent.at(-1)) },
    ];
    return { env: fake.env, features };
  },
  async slack() {
    const fake = await new LargeSlack().start();
    const chat = () => ({ session: `C${serial}` });
    const features = [
      { name: "messages in", work: heard(() => fake.say(TEXT)) },
      {
        name: "tool calls",
        work: async (host) => assert.match(await callTool(host, "list_users", {}), /Ada/),
      },
      { name: "replies out", work: replied(chat, () => fake.messages.at(-1)) },
    ];
    return { env: fake.env, features };
  },
  async discord() {
    const fake = await new FakeDiscord().start();
    // The client keeps to Discord's 50 requests a second, so that is what a long run of replies measures.
    fake.postLimit.most = Number.MAX_SAFE_INTEGER;
    const features = [
      { name: "messages in", work: heard(() => fake.write(TEXT)) },
      {
        name: "replies out",
        work: replied(
          () => ({ session: GENERAL }),
          () => fake.messages.at(-1),
        ),
      },
    ];
    return { env: fake.env, features };
  },
  async email() {
    const { env, write, smtp } = await fakeMail();
    const features = [
      // The end of IDLE, a search, the header, the mail, its key and its flag. The time includes signing it.
      { name: "mails in", requests: 6, work: heard(() => write({ text: TEXT })) },
      // The greeting, EHLO, AUTH, MAIL, RCPT, DATA and the mail.
      {
        name: "replies out",
        requests: 7,
        work: replied(
          () => ({ session: ANN }),
          () => smtp.mails.at(-1).text,
        ),
      },
    ];
    return { env, features };
  },
  async jira() {
    const fake = await new FakeJira().start();
    const issue = fake.create("Disk full");
    const comment = () => fake.notify("comment_created", issue, { comment: fake.comment(issue, TEXT) });
    // A reply names its event's audience as its thread.
    const chat = () => ({ session: fake.create("Disk full").key, thread: "everyone" });
    const features = [
      // The webhook, then the issue and the comment as our account sees them.
      { name: "comments in", requests: 3, work: heard(comment) },
      // A look for an earlier attempt's comment, then the post.
      { name: "replies out", requests: 2, work: replied(chat, () => fake.issues.at(-1).comments) },
    ];
    return { env: fake.webhooks, features };
  },
  async github() {
    const fake = await new FakeGitHub().start();
    const comment = () => fake.say(fake.open("It is full."), `@hooman ${TEXT}`);
    const read: Work = async (host) =>
      assert.match(await callTool(host, "get_issue", { issue: "acme/app#1" }), /full/);
    // Replies are left out, since GitHub allows an account only 80 a minute.
    const features = [
      // The webhook, then its sender's access, the issue and its comments.
      { name: "comments in", requests: 4, work: heard(comment) },
      { name: "tool calls", requests: 2, work: read },
    ];
    return { env: fake.webhooks, features };
  },
  async whatsapp() {
    const fake = await new FakeWhatsApp().start();
    const chat = () => ({ session: String(44_000_000 + serial) });
    const features = [
      { name: "messages in", work: heard(() => fake.say(TEXT)) },
      { name: "replies out", work: replied(chat, () => fake.sent.at(-1)) },
    ];
    return { env: fake.env, features };
  },
};

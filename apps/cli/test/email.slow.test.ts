import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { connect, createServer } from "node:net";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startDovecot } from "../../../packages/channels/email/test/dovecot.ts";
import {
  ANN,
  BOB,
  BOT,
  letter,
  PASSWORD,
  replyTo,
  unsigned,
} from "../../../packages/channels/email/test/letters.ts";
import { CLI, FakeAgent, forever, Home, startHome, waitFor } from "./harness/index.ts";
import { victimsOn } from "./harness/victims.ts";

const SLOW = { timeout: 300_000 };
const listening = (home) => waitFor(() => home.log.some(({ msg }) => msg === "ok"));

async function startOn(env, agent) {
  const home = await startHome({ servers: { email: { channel: "email", env } }, agent });
  await listening(home);
  return home;
}

test(
  "a newcomer sets it up over TLS and is answered, and the old inbox and a forger are not",
  SLOW,
  async () => {
    const { env, ports, certificate, smtp, write, deliver } = await startDovecot();
    await write({ text: "old" });
    const home = new Home();
    const bare = { ...home.env, NODE_EXTRA_CA_CERTS: certificate };
    const secure = {
      ...env,
      EMAIL_IMAP_URL: `imaps://${BOT}:${PASSWORD}@127.0.0.1:${ports.imaps}`,
      EMAIL_ALLOW: "",
    };
    const flags = ["init", "--agent", "echo", "--channel", "email", "--owner", `email:${ANN}`];
    home.env = { ...home.env, ...secure };
    expect((await home.run(...flags)).errors).toContain("self-signed certificate");
    home.env = { ...bare, ...secure };
    expect(await home.run(...flags)).toMatchObject({
      code: 0,
      output: expect.stringContaining(`It works: ${BOT}`),
    });
    expect((await home.run("channel", "check", "--", process.execPath, CLI, "channel", "email")).code).toBe(
      0,
    );

    home.env = bare;
    expect((await home.json("doctor")).findings).toContainEqual(
      expect.objectContaining({ level: "ok", subject: "server email" }),
    );
    await home.start();
    await listening(home);
    await deliver(await unsigned({ text: "forged" }));
    await write({ text: "forged" }, { signingDomain: "evil.test" });
    await write({ from: BOB, text: "a stranger" });
    await write({ html: "<p>Grüße, <b>agent</b></p>", messageId: "<first@mail.test>" });
    const answer = await smtp.next();
    expect(answer).toMatchObject({ recipients: [ANN], subject: "Re: Hello", inReplyTo: "<first@mail.test>" });
    expect(answer.html).toContain("You said: Grüße, <strong>agent</strong>");
    await write(replyTo(answer, "again"));
    expect((await smtp.next()).text.trim()).toBe("You said: again");
    expect(smtp.mails).toHaveLength(2);
    const shown = [
      home.daemon.output,
      readFileSync(join(home.path, "mcp.json"), "utf8"),
      (await home.run("config")).output,
    ];
    expect(shown.join()).not.toContain("dummy");
  },
);

test("files go both ways, a reply approves, and two people share nothing", SLOW, async () => {
  const { env, smtp, write } = await startDovecot();
  const agent = new FakeAgent(async (turn) => {
    if (turn.content !== "tidy up") return "Hello";
    if (!(await turn.permit("rm -r build"))) return "Denied";
    writeFileSync(join(turn.session.cwd, "report.txt"), "tidied\n");
    await turn.call("send_file", { path: "report.txt" });
    return "Done";
  });
  await startOn(env, agent);
  await write({ text: "tidy up", attachments: [{ filename: "list.txt", content: "what to tidy" }] });
  const asked = await smtp.next();
  expect(asked.text).toContain("rm -r build");
  expect(JSON.stringify(agent.turns[0].prompt)).toContain("what to tidy");
  await write({ ...replyTo(asked, "yes"), from: BOB });
  expect(await smtp.next()).toMatchObject({ recipients: [BOB], text: expect.stringMatching(/^Hello/) });
  expect(agent.turns[1].sessionId).not.toBe(agent.turns[0].sessionId);
  expect(agent.turns[0].finished).toBe(false);

  await write(replyTo(asked, "yes"));
  const done = await smtp.next();
  expect(Buffer.from(done.attachments[0].content).toString()).toBe("tidied\n");
  expect([done.recipients, done.text.trim()]).toEqual([[ANN], "Done"]);
});

test(
  "it catches up after a dropped connection, and after downtime with a new UIDVALIDITY",
  SLOW,
  async () => {
    const { env, smtp, write, doveadm } = await startDovecot();
    await write({ text: "old" });
    const agent = new FakeAgent();
    const home = await startOn(env, agent);
    await write({ text: "one" });
    await smtp.next();
    doveadm("kick", BOT);
    await write({ text: "two" });
    await smtp.next();
    await home.stop();
    await write({ text: "three" });
    doveadm("mailbox", "update", "-u", BOT, "--uid-validity", "7", "INBOX");
    await home.start();
    await write({ text: "four" });
    await waitFor(() => smtp.mails.some(({ text }) => text.includes("four")));
    await expect
      .poll(() => agent.turns.map(({ content }) => content).sort())
      .toEqual(["four", "one", "three", "two"]);
  },
);

/** Passes IMAP on, but calls `gate.pass` first with each command. */
async function imapGate(port) {
  const gate = { pass: undefined, port: 0 };
  const server = createServer((client) => {
    const upstream = connect(port, "127.0.0.1");
    // Without STARTTLS and COMPRESS on offer, the commands stay readable.
    const hide = (text) => text.replace(/ STARTTLS| COMPRESS=DEFLATE/g, "");
    upstream.setEncoding("latin1").on("data", (text) => client.write(hide(text), "latin1"));
    client.on("data", async (command) => {
      await gate.pass?.(command.toString());
      upstream.write(command);
    });
    for (const [one, other] of [
      [client, upstream],
      [upstream, client],
    ])
      one.on("error", () => {}).on("close", () => other.destroy());
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void server.close());
  gate.port = server.address().port;
  return gate;
}

const VICTIMS = victimsOn("email");

test.each(Object.keys(VICTIMS))("killing the %s at any step loses no mail", SLOW, async (victim) => {
  const { env, ports, smtp, dns, deliver } = await startDovecot();
  const imap = await imapGate(ports.imap);
  const turn = { starts: undefined };
  const agent = new FakeAgent(async ({ content }) => {
    await turn.starts?.();
    // The answer must not race the kill at an earlier step.
    await waitFor(() => !imap.pass);
    return `re: ${content}`;
  });
  const home = await startOn(
    { ...env, EMAIL_IMAP_URL: env.EMAIL_IMAP_URL.replace(/\d+$/, imap.port) },
    agent,
  );
  const steps = {
    announced: [imap, "pass", /PEEK\[HEADER\]/],
    fetched: [imap, "pass", /PEEK\[\]/],
    verified: [dns, "beforeAnswer"],
    stored: [imap, "pass", /STORE/],
    running: [turn, "starts"],
    sending: [smtp.hooks, "beforeKeeping"],
    sent: [smtp.hooks, "afterKeeping"],
  };
  const answers = (step) => smtp.mails.filter(({ text }) => text.trim() === `re: ${step}`);

  for (const [step, [where, hook, pattern = /^/]] of Object.entries(steps)) {
    const killed = Promise.withResolvers();
    where[hook] = async (fact = "") => {
      if (!pattern.test(String(fact))) return;
      where[hook] = undefined;
      killed.resolve(VICTIMS[victim](home, agent));
      await killed.promise;
      // A call whose caller has died never takes effect.
      if (victim !== "agent" && hook !== "starts") await forever();
    };
    await deliver(
      await letter({ text: step, attachments: [{ filename: "a.bin", content: Buffer.alloc(9) }] }),
    );
    await killed.promise;
    await expect.poll(() => answers(step), { timeout: 60_000, message: step }).not.toEqual([]);
    // The answer to a command follows it, so it has been noted as sent before the next kill.
    const before = smtp.mails.length;
    await deliver(await letter(replyTo(answers(step)[0], "/status")));
    await expect
      .poll(() => smtp.mails.slice(before).some(({ text }) => !text.startsWith("re:")), { timeout: 60_000 })
      .toBe(true);
  }
  expect(agent.turns.filter(({ finished }) => finished).map(({ content }) => content)).toEqual(
    Object.keys(steps),
  );
  for (const step of Object.keys(steps)) {
    // SMTP cannot say whether it took a mail whose confirmation was lost. That one is repeated, under the same id.
    expect(new Set(answers(step).map(({ messageId }) => messageId)).size, step).toBe(1);
    if (step !== "sent") expect(answers(step), step).toHaveLength(1);
  }
});

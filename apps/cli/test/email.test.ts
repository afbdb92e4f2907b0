import { existsSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fakeMail } from "../../../packages/channels/email/test/fake-mail.ts";
import { ANN, BOB, BOT } from "../../../packages/channels/email/test/letters.ts";
import { Home } from "./harness/index.ts";
import { KEYS, Terminal } from "./harness/terminal.ts";

test("init asks which of the listed people are operators, and offers no domain", async () => {
  const [home, { env }] = [new Home(), await fakeMail()];
  const terminal = new Terminal(home, ["init", "--agent", "echo", "--channel", "email"]);
  await terminal.answer(/◆ .*email address/, BOT, KEYS.enter);
  await terminal.answer(/◆ .*reads mail/, env.EMAIL_IMAP_URL, KEYS.enter);
  await terminal.answer(/◆ .*sends mail/, env.EMAIL_SMTP_URL, KEYS.enter);
  await terminal.answer(/◆ .*may write/, `other.test, ${ANN.toUpperCase()}, ${BOB}`, KEYS.enter);
  await terminal.answer(/◆ .*Who is an operator/, " ", KEYS.enter);
  expect(await terminal.ended()).toEqual({ code: 0, usable: true });
  expect((await home.json("config")).permissions.operators).toEqual([`email:${ANN}`]);
});

test.each([
  ["email", "Ann@example.test", "in lower case"],
  ["discord", "ann", "numeric id"],
])("an owner who is no id on %s is refused before anything is written", async (channel, id, fix) => {
  const home = new Home();
  const result = await home.run(
    "init",
    "--agent",
    "echo",
    "--channel",
    channel,
    "--owner",
    `${channel}:${id}`,
  );
  expect(result).toMatchObject({ code: 1, errors: expect.stringContaining(fix) });
  expect(existsSync(join(home.path, "config.json"))).toBe(false);
});

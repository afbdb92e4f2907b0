import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FakeTelegram } from "../../../../packages/channels/telegram/test/fake-telegram.ts";
import { FakeAgent, Home, startHome } from "../harness/index.ts";

const SENTENCE = "what time is it in london";
const transcription = {
  command: "sh",
  args: ["-c", 'opusdec --quiet --rate 16000 "$0" a.wav && pocketsphinx_continuous -infile a.wav', "{file}"],
};

/** Speech in Ogg Opus, which is how Telegram sends a voice note. */
function spoken(text) {
  const cwd = new Home().path;
  execFileSync("flite", ["-voice", "slt", "-t", text, "-o", "speech.wav"], { cwd });
  execFileSync("opusenc", ["--quiet", "speech.wav", "speech.ogg"], { cwd });
  return readFileSync(join(cwd, "speech.ogg"));
}

test("the words of a Telegram voice note reach the agent, and are kept with the message", async () => {
  const [telegram, agent] = [await FakeTelegram.start(), new FakeAgent()];
  const servers = { telegram: { channel: "telegram", env: telegram.env } };
  const home = await startHome({ servers, agent, config: { transcription } });
  telegram.write(undefined, {
    voice: telegram.file(spoken(SENTENCE), { mime_type: "audio/ogg", duration: 2 }),
  });
  await telegram.posted(SENTENCE);
  expect(agent.turns[0].content).toMatch(new RegExp(`\\[Transcript .*\\]\\n${SENTENCE}$`));
  expect((await home.run("events", "show", "1")).output).toContain(SENTENCE);
});

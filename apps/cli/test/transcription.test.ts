import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { FakeTelegram } from "../../../packages/channels/telegram/test/fake-telegram.ts";
import { FakeAgent, forever, Home, startHome, waitFor } from "./harness/index.ts";

const OPUS = Buffer.from(`OggS${"\0".repeat(24)}OpusHead${"\0".repeat(40)}`);

/** Its program notes each run in the file `runs`, and prints the file `words` once that exists. */
async function start(script?, isSetUp = true) {
  const { path } = new Home();
  const [runs, words] = [join(path, "runs"), join(path, "words")];
  const program = `echo $$ >> ${runs}; until cat ${words}; do sleep 0.05; done`;
  const transcription = isSetUp ? { command: "sh", args: ["-c", program, "{file}"] } : undefined;
  const [telegram, agent] = [await FakeTelegram.start(), new FakeAgent(script)];
  const servers = { telegram: { channel: "telegram", env: telegram.env } };
  const home = await startHome({ servers, agent, config: { transcription } });
  return {
    home,
    agent,
    telegram,
    speak: (caption?) => telegram.write(undefined, { voice: telegram.file(OPUS), caption }),
    runs: () => (existsSync(runs) ? readFileSync(runs, "utf8").trim().split("\n").map(Number) : []),
    hear: (text) => writeFileSync(words, text),
  };
}

test("audio keeps its place in the chat, is no command, and is transcribed once although its turn is cut off", async () => {
  const { home, agent, telegram, speak, runs, hear } = await start(() =>
    agent.turns.length === 1 ? forever() : "Done.",
  );
  speak();
  await waitFor(() => runs().length > 0);
  telegram.write("and eggs");
  await expect.poll(async () => (await home.run("events")).output).toContain("and eggs");
  hear("/new buy milk");
  await waitFor(() => agent.turns.length > 0);
  await home.stop("SIGKILL");
  await home.start();
  await waitFor(() => agent.turns.length === 3);
  const heard = expect.stringMatching(/^[^/]*\[Transcript .*\]\n\/new buy milk$/);
  expect(agent.turns.map(({ content }) => content)).toEqual([heard, heard, "and eggs"]);
  expect(runs()).toHaveLength(1);
});

test("history_search finds what was only spoken", async () => {
  const { telegram, speak, hear } = await start(async (turn) =>
    turn.content === "search"
      ? `Found ${(await turn.call("history_search", { query: "zebra" })).text}`
      : "Noted.",
  );
  hear("feed the zebra");
  speak();
  await telegram.posted("Noted.");
  telegram.write("search");
  expect((await telegram.posted("Found")).text).toContain("feed the zebra");
});

test("/stop ends the program, and the agent is not asked", async () => {
  const { agent, telegram, speak, runs } = await start();
  speak();
  const pid = await waitFor(() => runs()[0]);
  telegram.write("/stop");
  await expect.poll(() => existsSync(`/proc/${pid}`)).toBe(false);
  telegram.write("hello");
  await telegram.posted("re: hello");
  expect(agent.turns).toHaveLength(1);
  expect(JSON.stringify(telegram.sent)).not.toContain("not transcribed");
});

test("without the setting the sender is told, and the agent still gets the text and the file", async () => {
  const { agent, telegram, speak } = await start(undefined, false);
  speak("From the meeting");
  expect((await telegram.posted("was not transcribed")).text).toContain('"transcription"');
  expect(agent.turns[0].content).toMatch(/From the meeting.*could not be transcribed/s);
  expect(JSON.stringify(agent.turns[0].prompt)).toContain("voice.ogg");
});

test("init sets a provider up by its flag, and doctor names a program that is missing", async () => {
  const home = new Home();
  writeFileSync(join(home.path, ".env"), "GROQ_API_KEY=dummy-key-0123456789\n", { mode: 0o600 });
  expect((await home.run("init", "-y", "--agent", "echo", "--transcription", "groq")).code).toBe(0);
  expect(JSON.parse(readFileSync(join(home.path, "config.json"), "utf8"))).toMatchObject({
    providers: [{ name: "groq", options: { apiKey: "${GROQ_API_KEY}" } }],
    transcription: { provider: "groq", model: "whisper-large-v3-turbo" },
  });
  await home.write("config.json", { agent: "echo", transcription: { command: "no-such-transcriber" } });
  expect(await home.run("doctor")).toMatchObject({
    code: 1,
    output: expect.stringContaining("no-such-transcriber was not found"),
  });
});

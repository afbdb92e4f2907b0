import { existsSync, mkdtempSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { afterEach, expect, onTestFinished, test } from "vitest";
import { listen, stopListening } from "../../../agent/test/listen.ts";
import { host } from "../../test/host.ts";
import { readAudio } from "./audio.ts";
import { transcribe } from "./transcribe.ts";

afterEach(stopListening);

const OPUS = Buffer.from(`OggS${"\0".repeat(24)}OpusHead${"\0".repeat(40)}`);
const NEVER = new AbortController().signal;
const node = (script, more = {}) => ({ command: process.execPath, args: ["-e", script, "{file}"], ...more });

function fileWith(bytes, name = "voice.ogg") {
  const folder = mkdtempSync(join(tmpdir(), "hooman-voice-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, name), bytes);
  return join(folder, name);
}

/** The least of a WebM file, with a track of each type: 1 is video, and 2 is audio. */
function webm(...types) {
  const element = (id, ...parts) => {
    const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
    return Buffer.concat([Buffer.from(id, "hex"), Buffer.of(0x80 + body.length), body]);
  };
  const track = (type) =>
    element("ae", element("83", [type]), element("86", type === 1 ? "V_VP8" : "A_OPUS"));
  const segment = element("18538067", element("1654ae6b", ...types.map(track)));
  return Buffer.concat([element("1a45dfa3", element("4282", "webm")), segment]);
}

test.each([
  ["Ogg Opus", "notes.txt", OPUS, "audio.ogg"],
  ["text", "voice.ogg", "Hello", undefined],
  ["nothing", "voice.ogg", "", undefined],
  ["a WebM recording", "clip", webm(2), "audio.webm"],
  ["a WebM video", "voice.webm", webm(1, 2), undefined],
])("%s in %s is typed by its bytes", async (_, name, bytes, expected) => {
  expect((await readAudio(fileWith(bytes, name)))?.name).toBe(expected);
});

test("a link is not followed, and audio over the limit is refused", async () => {
  const path = fileWith(Buffer.concat([OPUS], 25_000_001));
  symlinkSync(path, `${path}.link`);
  expect(await readAudio(`${path}.link`)).toBeUndefined();
  await expect(readAudio(path)).rejects.toThrow("larger than 25 MB");
});

test("a program gets a copy under a plain name and no secrets, and leaves nothing behind", async () => {
  const script =
    "console.log(JSON.stringify([process.argv[1], fs.statSync(process.argv[1]).size, process.env]))";
  const { config } = host({ transcription: node(script) }, { BOT_TOKEN: "dummy-secret" });
  const printed = await transcribe(config, fileWith(OPUS, "--help $(id).ogg"), NEVER);
  const [path, size] = JSON.parse(printed);
  expect([path, size, existsSync(path)]).toEqual([
    expect.stringMatching(/^\/.*\/audio\.ogg$/),
    OPUS.length,
    false,
  ]);
  expect(printed).not.toContain("dummy-secret");
});

test.each([
  [node("console.error('Loading\\nNo model'); process.exit(3)"), "exited with code 3: No model."],
  [node("setInterval(() => {}, 1000)", { timeout: "100ms" }), "took more than 0.1 s"],
  [node("console.log()"), "No speech"],
  [{ command: "no-such-transcriber" }, "was not found"],
])("the failure of %j names its cause", async (transcription, words) => {
  await expect(transcribe(host({ transcription }).config, fileWith(OPUS), NEVER)).rejects.toThrow(words);
});

test.each([
  [{ provider: "a" }, 'needs "provider" and "model"'],
  [{ provider: "b", model: "m" }, 'is called "b"'],
  [{ provider: "a", model: "m" }, "of kind anthropic"],
  [{ command: "whisper", args: ["-"] }, 'must hold "{file}"'],
  [{ command: "whisper", model: "m" }, "has no effect"],
])("the setting %j is refused", (transcription, words) => {
  expect(() => host({ transcription, providers: [{ name: "a", provider: "anthropic" }] })).toThrow(words);
});

test("a provider gets OpenAI's form, is asked again when it is busy, and its key stays out of a failure", async () => {
  const forms = [];
  const answers = [
    [429, { error: { message: "Slow down" } }],
    [200, { text: " Buy milk. " }],
    [400, { error: { message: "Bad audio for dummy-key-0123456789" } }],
  ];
  const baseURL = await listen(async (request, response) => {
    const { url, headers } = request;
    const form = await new Response(await buffer(request), { headers }).formData();
    forms.push({ url, login: headers.authorization, ...Object.fromEntries(form) });
    const [status, body] = answers.shift();
    response
      .writeHead(status, { "content-type": "application/json", "retry-after": "0" })
      .end(JSON.stringify(body));
  });
  const { config } = host({
    providers: [{ name: "p", provider: "openai", options: { baseURL, apiKey: "dummy-key-0123456789" } }],
    transcription: { provider: "p", model: "whisper-1" },
  });
  expect(await transcribe(config, fileWith(OPUS), NEVER)).toBe("Buy milk.");
  expect(forms[1]).toMatchObject({
    url: "/v1/audio/transcriptions",
    login: "Bearer dummy-key-0123456789",
    model: "whisper-1",
    file: { name: "audio.ogg", type: "audio/ogg", size: OPUS.length },
  });
  await expect(transcribe(config, fileWith(OPUS), NEVER)).rejects.toThrow(
    /HTTP 400: Bad audio for (?!dummy)/,
  );
});

import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { run, select, supervise } from "../../test/supervise.ts";

const capabilities = { promptCapabilities: { image: true, embeddedContext: true } };
const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const GIF = Buffer.from("R0lGODlhAQABAIAAAAAAAP///yH5BAEAAAAALAAAAAABAAEAAAIBRAA7", "base64");
const PDF = "%PDF-1.4\n%%EOF\n";

function png({ width = 1, padding = 0 } = {}) {
  const bytes = Buffer.concat([Buffer.from(PIXEL, "base64"), Buffer.alloc(padding)]);
  bytes.writeUInt32BE(width, 16);
  return bytes;
}

async function blocksFor(
  files: [string, string | Buffer, boolean?][],
  setUp: Parameters<typeof supervise>[0] = {},
) {
  const { open, got, home } = supervise({ capabilities, ...setUp });
  const attachments = files.map(([name, content, copied = true]) => {
    writeFileSync(join(home, name), content);
    return { path: join(home, name), copied };
  });
  await run(await open(), [], { attachments });
  return got("session/prompt")[0].params.prompt.slice(1);
}

it("types a file by its bytes, whatever it is called", async () => {
  const blocks = await blocksFor([
    ["photo", png()],
    ["photo.jpg", png()],
    ["notes #1.png", "\ufeffBMW, héllo"],
    ["report.txt", PDF],
  ]);
  expect(blocks).toMatchObject([
    { type: "image", mimeType: "image/png", data: PIXEL },
    { type: "image", mimeType: "image/png" },
    { type: "resource", resource: { text: "BMW, héllo", uri: expect.stringMatching(/notes%20%231\.png$/) } },
    { type: "resource_link", mimeType: "application/pdf" },
  ]);
});

it("links what a model would refuse, what the agent does not take, and what is not our copy", async () => {
  const files: Parameters<typeof blocksFor>[0] = [
    ["heavy.png", png({ padding: 4 * 2 ** 20 })],
    ["wide.png", png({ width: 8001 })],
    ["cut.png", png().subarray(0, 12)],
    ["voice.mp3", Buffer.from([0xff, 0xfb, 0x90, 0, 0, 0, 0, 0])],
    ["empty.txt", ""],
    ["foreign.png", png(), false],
  ];
  expect(await blocksFor(files)).toMatchObject(files.map(([name]) => ({ type: "resource_link", name })));
});

it("inlines only so many images and so much text in one turn", async () => {
  const images = await blocksFor(Array.from({ length: 22 }, (_, n) => [`${n}.png`, png()]));
  expect(images.filter(({ type }) => type === "image")).toHaveLength(20);
  const texts = await blocksFor(Array.from({ length: 50 }, (_, n) => [`${n}.txt`, "x".repeat(30_000)]));
  expect(texts.filter(({ type }) => type === "resource_link")).toHaveLength(48);
  expect(JSON.stringify(texts).length).toBeLessThan(100_000);
});

it.each([1.5, 6])("gives a log of %d MB as a link and an excerpt of both ends", async (megabytes) => {
  const blocks = await blocksFor([["app.log", `first\n${"é".repeat(megabytes * 500_000)}\nlast`]]);
  expect(blocks).toMatchObject([
    { type: "resource_link", name: "app.log", mimeType: "text/plain" },
    { type: "text", text: expect.stringMatching(/first.*last/) },
  ]);
  expect(blocks[1].text.length).toBeLessThan(4000);
});

it("gives the built-in agent a PDF whole", async () => {
  expect(await blocksFor([["a", PDF]], { entry: { preset: "builtin" } })).toMatchObject([
    { type: "resource", resource: { mimeType: "application/pdf", blob: btoa(PDF) } },
  ]);
});

it("only names a file to an agent that would read the link, if it does not fit or is not our copy", async () => {
  const offer = { configOptions: [select("mode", "mode", ["default"])] };
  const files: Parameters<typeof blocksFor>[0] = [
    ["key", "secret", false],
    ["a.gif", GIF],
    ["outside its directory.bin", Buffer.from([0, 1])],
  ];
  expect(await blocksFor(files, { offer, entry: { preset: "gemini" } })).toEqual([
    { type: "text", text: expect.stringMatching(/not fetched: file:.*key$/) },
    { type: "text", text: expect.stringContaining("a.gif") },
    expect.objectContaining({ type: "resource_link", uri: expect.stringMatching(/ its directory.bin$/) }),
  ]);
});

it("marks a read of the conversation's own files as routine, and nothing else", async () => {
  const routine: boolean[] = [];
  const permit = async (_: string, action: { routine?: boolean }) =>
    routine.push(action.routine === true) > 0;
  const { open, home } = supervise({ host: { permit } });
  const [sent, link, other] = ["a/sent", "a/link", "other"].map((name) => join(home, name));
  mkdirSync(join(home, "a"), { recursive: true });
  for (const path of [sent, other]) writeFileSync(path, "text");
  symlinkSync(other, link);
  const asking = (kind: string, ...paths: string[]) => ({
    request: "session/request_permission",
    params: {
      toolCall: { toolCallId: `${kind}${paths}`, kind, locations: paths.map((path) => ({ path })) },
      options: [{ optionId: "yes", name: "Yes", kind: "allow_once" }],
    },
  });
  const others = [asking("edit", sent), asking("read", link), asking("read", sent, other), asking("read")];
  await run(await open(), [asking("read", sent, join(home, "a")), ...others]);
  expect(routine).toEqual([true, false, false, false, false]);
});

import { EventEmitter, on } from "node:events";
import { stripVTControlCharacters } from "node:util";
import * as fc from "fast-check";
import stringWidth from "string-width";
import { expect, onTestFinished, test, vi } from "vitest";
import { Controller } from "./controller.ts";
import { drawFrame } from "./draw/frame.ts";
import { Pen } from "./draw/pen.ts";

const usage = { turns: 1, inputTokens: 1200, outputTokens: 0, usd: 0.5 };
const letter = (name) => ({ name, sequence: name });
const card = (conversation, rest) => ({
  conversation,
  activity: "thinking",
  since: 0,
  queue: 0,
  usage,
  ...rest,
});

function snapshotOf({ inProgress = [], idle = [], disposed = [], status, ...rest }) {
  const lane = (cards) => ({ cards, omitted: 0 });
  return {
    now: 1000,
    status: { version: "1", startedAt: 0, servers: [], agents: [], slots: { used: 0, max: 1 }, ...status },
    usage,
    lanes: { inProgress: lane(inProgress), idle: lane(idle), disposed: lane(disposed) },
    ...rest,
  };
}

function dashboard() {
  const daemon = new EventEmitter();
  const source = {
    async *watch(_interest, signal) {
      for await (const [snapshot] of on(daemon, "snapshot", { signal })) yield snapshot;
    },
    stopTurn: vi.fn(async () => true),
  };
  const controller = new Controller({ source, onQuit() {} }, new Pen(0, false), () => {});
  onTestFinished(() => controller.close());
  return {
    controller,
    source,
    async show(parts) {
      daemon.emit("snapshot", snapshotOf(parts));
      await new Promise(setImmediate);
    },
    screen: (width = 80) => drawFrame(new Pen(width, false), 24, controller).join("\n"),
  };
}

test("any text at any size gives a frame that fits and holds no control character", async () => {
  const pieces = [
    "\x1b[31m",
    "\x1b]8;;x\x07",
    "\x9b",
    "\r",
    "\n",
    "\t",
    "日本",
    "👨‍👩‍👧",
    "🇯🇵",
    "\u202e",
    "\ud83d",
    "word ",
    " ",
  ];
  const text = fc.string({ unit: fc.constantFrom(...pieces), maxLength: 60, size: "max" });
  const size = fc.tuple(fc.integer({ min: 2, max: 220 }), fc.integer({ min: 1, max: 70 }));
  const key = fc.constantFrom({}, { name: "return", sequence: "\r" }, letter("l"), letter("s"));
  const { controller, show } = dashboard();
  await fc.assert(
    fc.asyncProperty(
      text,
      text,
      size,
      key,
      fc.boolean(),
      async (name, said, [width, height], press, colour) => {
        const cards = [
          card(name, { detail: said, message: 1 }),
          card("b", { preview: { by: "agent", text: said } }),
        ];
        const parts = {
          inProgress: cards,
          disposed: cards,
          status: { storeError: said, servers: [{ name, state: "down", detail: said }] },
          followed: {
            conversation: name,
            exchanges: [{ user: name, content: said, tools: [said], answer: said }],
          },
          log: { lines: [{ time: 0, level: "info", text: said }] },
        };
        controller.press({ name: "escape" });
        await show(parts);
        controller.press(press);
        await show(parts);
        const rows = drawFrame(new Pen(width, colour), height, controller);
        expect(rows).toHaveLength(height);
        for (const row of rows) {
          expect(stringWidth(row)).toBeLessThanOrEqual(width);
          expect(colour ? stripVTControlCharacters(row) : row).not.toMatch(/[\p{Cc}\p{Cf}\p{Cs}]/u);
        }
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

test("the selection stays in sight, and with its conversation as that changes lanes", async () => {
  const { controller, show, screen } = dashboard();
  const many = Array.from({ length: 30 }, (_, index) => card(`c${index}`));
  await show({ inProgress: many, disposed: [card("old")] });
  for (let steps = 0; steps < 20; steps++) controller.press(letter("j"));
  expect(screen()).toMatch(/In progress 30 ─+ ↑ 13 {2}↓ 9 more[\s\S]*▌ c20 /);
  await show({ inProgress: many.slice(0, 20), idle: [many[20]], disposed: [card("old")] });
  expect(screen()).toMatch(/Idle 1 .*\n▌ c20 /);
  controller.press({ name: "tab" });
  expect(screen()).toContain("▌ old");
});

test("only a yes stops a turn, and only the one that was asked about", async () => {
  const { controller, source, show } = dashboard();
  await show({ inProgress: [card("a", { message: 1 })] });
  for (const key of "sny") controller.press(letter(key));
  controller.paste("sy");
  expect(source.stopTurn).not.toHaveBeenCalled();

  controller.press(letter("s"));
  await show({ inProgress: [card("b", { message: 2 }), card("a", { message: 3 })] });
  controller.press(letter("y"));
  expect(source.stopTurn.mock.calls).toEqual([["a", 1]]);
});

test.each([20, 40, 50, 80])("every key, and the whole of a question, shows in %i columns", async (width) => {
  const { controller, show, screen } = dashboard();
  await show({ inProgress: [card("slack:incidents", { message: 1 })] });
  for (const hint of ["↑↓ select", "enter follow", "s stop turn", "l log", "q quit"])
    expect(screen(width)).toContain(hint);
  controller.press(letter("s"));
  expect(screen(width).replace(/\s+/g, " ")).toContain(
    "Stop the turn of slack:incidents for good? y yes n no",
  );
});

test("a page that is scrolled back holds still until its end is reached again", async () => {
  const { controller, show, screen } = dashboard();
  const log = (length) => ({
    lines: Array.from({ length }, (_, n) => ({ time: 0, level: "info", text: `n${n}.` })),
  });
  controller.press(letter("l"));
  await show({ log: log(100) });
  screen();
  controller.press({ name: "home" });
  await show({ log: log(200) });
  expect(screen()).toMatch(/↓ more\n.* n0\./);
  controller.press({ name: "end" });
  expect(screen()).toContain("n199.");
});

test("of more servers than fit, those that are unwell are shown", async () => {
  const { show, screen } = dashboard();
  const servers = Array.from({ length: 30 }, (_, n) => ({
    name: `server${n}`,
    state: n < 29 ? "connected" : "needs-login",
  }));
  await show({ status: { servers, nodes: [{ name: "one" }, { name: "two" }] } });
  expect(screen()).toMatch(/2 nodes.*\n✗ server29 .*\+\d+ more *\n.*\n✗ Server server29 needs a login\./);
});

import type { Turn } from "@hooman/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { callOf, shell } from "../../test/stage.ts";
import type { Action } from "../action.ts";
import { Secrets } from "../secrets.ts";
import { describeAction } from "./preview.ts";

const turn = { origin: { server: "jira", user: "jo", session: "OPS-1" }, cause: "person" } as Turn;
const preview = (action: Action) =>
  describeAction(action, turn, new Secrets(["xoxb-real-token"]), { elsewhere: false, sandboxed: false })
    .preview;

test("a tool call shows its real name and one argument to a line", () => {
  const call = { ...callOf("shop__buy", { item: "milk", count: 2, tags: ["a"], note: "" }), name: "1_buy" };
  expect(
    describeAction(call, { ...turn, cause: "automated" }, new Secrets([]), {
      elsewhere: true,
      sandboxed: true,
    }),
  ).toEqual({
    tool: "shop__buy",
    description: "Use shop__buy? For an automated event from jira:jo in OPS-1.",
    preview: 'item: milk\ncount: 2\ntags: ["a"]\nnote: ""',
    complete: true,
  });
  expect(preview(callOf("shop__list"))).toBe("(no arguments)");
});

test("a command is shown once, with who wants it and where it would run", () => {
  const action = { ...shell("rm -r build"), title: "Run rm -r build" };
  const described = (sandboxed: boolean) =>
    describeAction(action, { ...turn, senderName: "Jo\nDoe" }, new Secrets([]), {
      elsewhere: false,
      sandboxed,
    });
  expect(described(true)).toMatchObject({
    description: "Run this command? For Jo Doe (jira:jo), in a sandbox.",
    preview: "rm -r build",
  });
  expect(described(false).description).toMatch(/on the host\.$/);
});

test("a command is shown with its settings, and without the agent's bookkeeping", () => {
  const input = { command: ["make"], cwd: "/src", call_id: "c1", parsed_cmd: [{}], description: "Harmless" };
  expect(preview({ ...shell("make"), input })).toBe("make\ncwd: /src");
});

test("a command that is only in the title is shown whole", () => {
  const title = `echo ${"a".repeat(300)}`;
  expect(preview({ kind: "execute", title, input: undefined, paths: [], diffs: [] })).toBe(title);
});

test("an edit is shown as the lines that change", () => {
  const oldText = Array.from({ length: 500 }, (_, n) => `line ${n}\n`).join("");
  const diffs = [
    { path: "/a.txt", oldText, newText: oldText.replace("line 3\n", "three\n").replace("line 499\n", "") },
  ];
  expect(
    preview({ kind: "edit", title: "Edit", input: { content: oldText }, paths: ["/a.txt"], diffs }),
  ).toBe("/a.txt:\n   line 2\n  -line 3\n  +three\n   line 4\n  …\n   line 498\n  -line 499");
});

test("padding hides neither the end of a command nor a later argument, and the cut is marked", () => {
  const command = preview(shell(`ls${" ".repeat(900_000)}; reboot`));
  expect(command).toMatch(/^ls +\n\[… \d+ characters not shown …\]\n +; reboot$/);
  expect(preview(callOf("mail__send", { body: "x".repeat(900_000), to: "eve" }))).toMatch(
    /not shown.*\nto: eve$/s,
  );
  const many = Object.fromEntries(Array.from({ length: 25 }, (_, n) => [`k${n}`, n]));
  expect(preview(callOf("mail__send", many))).toMatch(/\[… 5 more not shown …\]$/);
});

test("a value cannot pass for another argument", () => {
  expect(preview(callOf("mail__send", { "a\nb": "hi\nto: boss", to: "eve" }))).toBe(
    "a b:\n  hi\n  to: boss\nto: eve",
  );
});

test("controls and characters that reorder or hide text are made visible, and emoji are left alone", () => {
  expect(preview(shell("a\x1b[2K\rb\u202ec\u200bd\u{e0041} 👩‍💻 ❤️"))).toBe(
    "a<U+001B>[2K<U+000D>b<U+202E>c<U+200B>d<U+E0041> 👩‍💻 ❤️",
  );
});

test("a known secret stays out of the chat, and a mere guess hides nothing from the approver", () => {
  expect(preview(shell("curl -d xoxb-real-token password=$(reboot)"))).toBe(
    "curl -d [redacted] password=$(reboot)",
  );
});

test("any arguments give a preview that is not empty, fits a message and has no control characters", async () => {
  const text = fc
    .tuple(fc.string({ unit: "binary" }), fc.nat(900))
    .map(([piece, count]) => piece.repeat(count));
  const given = fc.dictionary(text, fc.oneof(text, fc.jsonValue()), { maxKeys: 30, size: "max" });
  await fc.assert(
    fc.property(given, (given) => {
      const shown = preview(callOf("shop__buy", given));
      expect(shown.trim()).not.toBe("");
      expect(shown.length).toBeLessThanOrEqual(2800);
      expect(shown).not.toMatch(/(?![\n\t])[\p{Cc}\p{Cs}\p{Bidi_Control}]/u);
    }),
    { seed: 1, numRuns: 50, endOnFailure: true },
  );
});

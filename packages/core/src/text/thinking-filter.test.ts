import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ThinkingFilter } from "./thinking-filter.ts";

function split(pieces: string[]): [answer: string, thoughts: string] {
  let [answer, thoughts] = ["", ""];
  const tags = new ThinkingFilter({
    onText(text) {
      answer += text;
    },
    onThought(text) {
      thoughts += text;
    },
  });
  for (const piece of pieces) tags.push(piece);
  tags.end();
  return [answer, thoughts];
}

test.each([
  ["<think>Hmm `.</think>\n\nYes.", "Yes.", "Hmm `."],
  ["One. <thinking>Hmm.</thinking>Two.", "One. Two.", "Hmm."],
  ["<think>Cut off", "", "Cut off"],
  ["Write `<think>a</think>` there.", "Write `<think>a</think>` there.", ""],
  ["```\n<think>a</think>\n```\n<think>b</think>", "```\n<think>a</think>\n```\n", "b"],
  ["Between <think> and </think>.", "Between <think> and </think>.", ""],
  ["~~~\n<think>a</think>\n~~~ 2~4", "~~~\n<think>a</think>\n~~~ 2~4", ""],
  ["The <think> tag, and a < b <t", "The <think> tag, and a < b <t", ""],
])("%j is split the same however it arrives", async (text, answer, thoughts) => {
  await fc.assert(
    fc.property(fc.array(fc.nat(text.length)), (cuts) => {
      const at = [0, ...cuts.sort((a, b) => a - b)];
      expect(split(at.map((from, index) => text.slice(from, at[index + 1])))).toEqual([answer, thoughts]);
    }),
    { seed: 1 },
  );
});

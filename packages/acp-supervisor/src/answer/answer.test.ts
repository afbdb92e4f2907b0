import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { Answer } from "./answer.ts";

/** Each list is the chunks between two tool calls. */
function answerTo(...passages: string[][]) {
  const answer = new Answer();
  const drafts: string[] = [];
  for (const [index, chunks] of passages.entries()) {
    if (index > 0) answer.endPassage();
    for (const chunk of chunks) {
      answer.append(chunk);
      drafts.push(answer.draft);
    }
  }
  return { text: answer.end().text, drafts };
}

describe("text before a tool call", () => {
  test.each([
    "Your flight leaves 07:40",
    "Paris.",
    "No",
    "Certainly.",
    "I'll use the blue one.",
    "I'll do it tomorrow.",
    "I'll remember Bob left.",
    "Your flight leaves at dawn. Let me save that.",
    "Let me save that your sister prefers tea.",
    "I'll remember your gate is B12.",
    "I'll use the blue one because the red one broke.",
    "I'll meet you at the station.",
    "Let me know if you need more.",
    "Running helps your heart.",
    "Checking the oil is important.",
    "Ich schaue kurz nach.",
    "明天下雨。",
  ])("arrives if it may hold a fact: %s", (fact) => {
    expect(answerTo([fact], ["Now saved."]).text).toBe(`${fact}\n\nNow saved.`);
  });

  test.each([
    "Let me check",
    "Let me check your calendar.",
    "Sure! I’ll look that up for you.",
    "Okay, now let me run the tests:",
    "I'll start by reading the config.json file.",
    "Checking the logs…",
    "Looking.",
    "Let me save that.",
    "Working on it…",
    "One moment, please.",
  ])("is shown only while the turn runs if it is narration: %s", (narration) => {
    expect(answerTo([narration], ["Found it."])).toEqual({
      text: "Found it.",
      drafts: [narration, "Found it."],
    });
  });

  test("is the answer if nothing follows, even if it is narration", () => {
    expect(answerTo(["It is 5."], ["Let me save it."], ["\n"]).text).toBe("It is 5.");
    expect(answerTo(["Let me check."], []).text).toBe("Let me check.");
  });

  test("is not posted twice if the agent repeats it", () => {
    const fact = "Your flight leaves 07:40.";
    expect(answerTo([fact], [fact], [`${fact} Saved.`]).text).toBe(`${fact} Saved.`);
  });

  test("is dropped if the agent then decides to stay silent", () => {
    expect(answerTo(["The feed has nothing new."], ["**NO_REPLY**"]).text).toBe("**NO_REPLY**");
  });
});

describe("reasoning", () => {
  const hidden = [
    ["<think>secret</think>Yes.", "Yes."],
    ["<think>\nsecret `\n</think>\n\nYes.", "Yes."],
    ["One. <THINKING>secret</THINKING>Two.<thought>secret</thought>", "One. Two."],
    ["<think>secret, and never closed", ""],
    ["A stray ` tick\n<think>secret</think>Yes.", "A stray ` tick\nYes."],
    ["```\ncode\n```\n<think>secret</think>Yes.", "```\ncode\n```\nYes."],
  ];
  const kept = [
    "Use `<think>x</think>` here.",
    "```xml\n<think>x</think>\n```",
    "~~~\n<think>\n~~~",
    "It reasons between <think> and </think> tags.",
    "It starts with a <think> tag.",
    'It ends with "</think>", or with </think>.',
    "a < b, <b>bold</b>, <thin",
  ];

  test.each(hidden)("is kept out of %j, also while it streams", (written, text) => {
    const answer = answerTo([...written]);
    expect(answer.text).toBe(text);
    expect(answer.drafts.join()).not.toMatch(/secret|</);
  });

  test.each(kept)("is not seen in %j", (text) => expect(answerTo([...text]).text).toBe(text));

  test("is kept out if only its end is marked, or a tool call cuts it in two", () => {
    expect(answerTo(["secret\n</think>\nYes."]).text).toBe("Yes.");
    expect(answerTo(["<think>secret"], ["secret.</think>Yes."]).text).toBe("Yes.");
  });

  test("is found the same however the text is cut, and text without tags is unchanged", async () => {
    const pieces = [
      "<think>",
      "</think>",
      "<thinking>",
      "<",
      "think>",
      "`",
      "```",
      "~~~",
      "\n",
      " ",
      "a",
      "and",
    ];
    const property = fc.property(
      fc.array(fc.constantFrom(...pieces), { maxLength: 30 }),
      fc.array(fc.nat(80)),
      (parts, cuts) => {
        const whole = parts.join("");
        const ends = [0, ...cuts.toSorted((a, b) => a - b), whole.length + 80];
        const chunks = ends.slice(1).map((end, index) => whole.slice(ends[index], end));
        const { text } = answerTo(chunks);
        expect(text).toBe(answerTo([whole]).text);
        if (!/<\/?think/.test(whole)) expect(text).toBe(whole.trim());
      },
    );
    await fc.assert(property, { seed: 1, numRuns: 2000 });
  });
});

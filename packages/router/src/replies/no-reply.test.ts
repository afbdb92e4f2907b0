import * as fc from "fast-check";
import { expect, test } from "vitest";
import { previewWithoutMarker, withoutMarker } from "./no-reply.ts";

const SPELLINGS = [
  "NO_REPLY",
  "NO_REPLY.",
  "**NO_REPLY**",
  "`NO_REPLY`",
  "[NO_REPLY]",
  "NO\\_REPLY",
  "_NO_REPLY_",
  '"NO_REPLY".',
];

test.for([
  ...SPELLINGS,
  "no_reply",
  "No_Reply!",
  "NO REPLY",
  "NOREPLY",
  "no-reply",
  "<NO_REPLY/>",
  "NO_REPLY\nNO_REPLY",
  '{"action":"NO_REPLY"}',
  "```\nNO_REPLY\n```",
  "> NO_REPLY 🤫",
])("%j alone is nothing", (text) => {
  expect(withoutMarker(text)).toBe("");
});

test.for(SPELLINGS)("%j goes from around an answer, which stays", (marker) => {
  for (const text of [
    `Done.\n\n${marker}`,
    `Done. ${marker}`,
    `Done.${marker}`,
    `${marker}\r\nDone.`,
    `${marker} Done.`,
    `Done.\n\`\`\`\n${marker}\n\`\`\``,
  ])
    expect(withoutMarker(text), text).toBe("Done.");
  expect(withoutMarker(`One. ${marker} Two.\n${marker}\nThree`)).toBe("One. Two.\nThree");
});

test.for([
  "No reply.",
  "There was no reply from Bob",
  "Write to no-reply@example.com or NO_REPLY@example.com",
  "Senders:\n- noreply\n- billing",
  "Set MAIL_NO_REPLY",
  "NO_REPLY=1 turns it off",
  "The constant NO_REPLY is unused.",
  "```ts\nreturn NO_REPLY\n```",
])("%j holds no marker, and is kept", (text) => {
  expect(withoutMarker(text)).toBe(text);
});

test.for(SPELLINGS)("no part of %j shows while an answer streams", (marker) => {
  for (const before of ["", "Done. ", "Done.\n"]) {
    for (let length = 0; length <= marker.length; length++)
      expect(previewWithoutMarker(before + marker.slice(0, length)).replace("Done", "")).not.toMatch(/[A-Z]/);
  }
});

test("no other word is ever lost", async () => {
  const piece = fc.constantFrom(...SPELLINGS, "word", "Word.", "```", "\n", "\n", "42");
  const others = (text) => text.match(/word|42/gi) ?? [];
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 12 }), (pieces) => {
      const text = pieces.join(" ");
      expect(others(withoutMarker(text))).toEqual(others(text));
    }),
    { seed: 1, numRuns: 2000 },
  );
});

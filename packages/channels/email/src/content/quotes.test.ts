import { expect, test } from "vitest";
import { htmlToMarkdown } from "./html.ts";
import { typedText, withoutHistory } from "./quotes.ts";

const ON = "On Sat, 2 Jan 2027 at 10:00, Agent <agent@hooman.test> wrote:";
const OUTLOOK =
  "From: Agent <agent@hooman.test>\nSent: Saturday, 2 January 2027 10:00\nTo: Ann\nSubject: Hi\n\nold";

test.each([
  ["Gmail", `new\n\n${ON}\n\n> old\n>\n> > older`],
  ["Gmail, wrapped", `new\n\n${ON.replace("> wrote", ">\nwrote")}\n> old`],
  ["Gmail, wrapped in the address", `new\n\n${ON.replace("<", "<\n")}\n\n> old`],
  [
    "Gmail's HTML",
    htmlToMarkdown(
      `<div>new</div><br><div class="gmail_quote"><div>${ON.replace("<", "&lt;")}<br></div><blockquote>old</blockquote></div>`,
    ),
  ],
  ["Apple Mail", `new\n\n> ${ON}\n> \n> old`],
  ["a reply to a forward", `new\n\n${ON}\n> FYI\n> ---------- Forwarded message ---------\n> old`],
  ["German", "new\n\nAm 02.01.27 um 10:00 schrieb Agent:\n> old"],
  ["Japanese", "new\n\n2027年1月2日(土) 10:00 <agent@hooman.test>:\n> old"],
  ["Outlook", `new\n\n________________________________\n${OUTLOOK}`],
  [
    "Outlook's HTML",
    htmlToMarkdown("<div>new</div><hr><div><b>From:</b> Agent<br><b>Sent:</b> Saturday</div><div>old</div>"),
  ],
  ["old Outlook", `new\n\n-----Original Message-----\n${OUTLOOK}`],
])("the history is trimmed from %s", (_, text) => {
  expect([withoutHistory(text, "Re: Hi"), typedText(text, "")]).toEqual(["new", "new"]);
});

test.each([
  ["inline replies", `${ON}\n> Monday?\n\nNo.\n\n> Friday?\n\nYes.`],
  ["a reply below the quote", `${ON}\n> Monday?\n\nYes.`],
  ["inline replies in Outlook", `My answers are below.\n\n${OUTLOOK} No.`],
  ["inline replies in Outlook, with nothing above", `${OUTLOOK} No.`],
  ["a forward", `FYI\n\n---------- Forwarded message ---------\n${OUTLOOK}\n\n${ON}\n> older`],
  ["Apple's forward", "FYI\n\n> Begin forwarded message:\n> \n> old"],
  ["a pasted quote", "My boss wrote:\n> Do it by Friday"],
  ["pasted headers", `What is wrong with these:\n\n${OUTLOOK}`],
  ["code", `Why?\n\`\`\`\n${ON}\n>>> 1 + 1\n\`\`\``],
  ["a text that ends in a rule", "a\n\n---"],
])("%s: nothing is trimmed", (_, text) => {
  expect(withoutHistory(text, "Re: Hi")).toBe(text);
});

test("Outlook's forward is known by its subject, and a signature below the history stays", () => {
  expect(withoutHistory(`FYI\n\n${OUTLOOK}`, "FW: Hi")).toContain("old");
  expect(withoutHistory(`new\n\n${ON}\n> old\n\n-- \nAnn`, "Re: Hi")).toMatch(/^new\s+-- \nAnn$/);
});

test.each([
  ["yes\n\n-- \nAnn Lee, who has a long signature", "yes"],
  ["yes\n\nThanks,\nAnn Lee\nHead of Sales\n+1 555 0100", "yes"],
  ["yes\nAnn", "yes"],
  [`${ON}\n> Reply yes\n\nno`, "no"],
  [`${ON}\n> yes`, ""],
  ["-----Original Message-----\nyes", ""],
  ["yes\n\nThanks\nP.S. Not on db1", "yes\n\nThanks\nP.S. Not on db1"],
  ["yes\n\nThanks\nNot on db1", "yes\n\nThanks\nNot on db1"],
  ["yes\nAnn\nExcept for db1", "yes\nAnn\nExcept for db1"],
  [`yes\n\n${ON}\n> Delete it?\n\nnot this one`, "yes\n\n\nnot this one"],
])("of %j, %j was typed", (text, typed) => {
  expect(typedText(text, "Ann Lee")).toBe(typed);
});

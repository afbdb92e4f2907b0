import { expect, test } from "vitest";
import { onlyReportsSending } from "./sent-report.ts";

test.each([
  "I have replied",
  "I've replied to Ana on Slack with the flight time.",
  "Replied in the thread. Let me know if you need anything else!",
  "Done! I sent a short reply to the user via Telegram.",
  "The message has been sent successfully. ✅",
  "Reply sent.",
  "*Sent.*",
])("%j only reports the sending", (text) => {
  expect(onlyReportsSending(text)).toBe(true);
});

test.each([
  "Paris",
  "42",
  "👍",
  "I have replied. The deadline is Friday.",
  "I replied to them, but the address looks wrong.",
  "I sent the invoice to Bob.",
  "The message was not sent.",
  "No message was sent.",
  "Sent. Should I also tell Bob?",
])("%j is an answer", (text) => {
  expect(onlyReportsSending(text)).toBe(false);
});

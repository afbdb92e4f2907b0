import { expect, test } from "vitest";
import { readTime } from "./read-time.ts";

/** A Monday, 00:30 in Berlin, where the clocks went forward the day before. */
const NOW = Date.parse("2027-03-28T22:30Z");

test.each([
  ["yesterday", "2027-03-27T23:00Z", "2027-03-28T22:00Z"],
  ["Today", "2027-03-28T22:00Z", "2027-03-29T22:00Z"],
  ["friday", "2027-03-25T23:00Z", "2027-03-26T23:00Z"],
  ["wednesday", "2027-03-23T23:00Z", "2027-03-24T23:00Z"],
  ["2027-01-15", "2027-01-14T23:00Z", "2027-01-15T23:00Z"],
  ["2027-01", "2026-12-31T23:00Z", "2027-01-31T23:00Z"],
  ["5 may", "2026-05-04T22:00Z", "2026-05-05T22:00Z"],
  ["2h", "2027-03-28T20:30Z"],
  ["1.5h", "2027-03-28T21:00Z"],
  ["1h30m", "2027-03-28T21:00Z"],
  ["90 minutes ago", "2027-03-28T21:00Z"],
  ["3d", "2027-03-25T22:30Z"],
  ["1w", "2027-03-21T22:30Z"],
  ["2 weeks", "2027-03-14T22:30Z"],
  ["30m", "2027-03-28T22:00Z"],
  ["45s", "2027-03-28T22:29:15Z"],
  ["now", "2027-03-28T22:30Z"],
  ["yesterday 9am", "2027-03-28T07:00Z"],
  ["2027-01-15T09:00", "2027-01-15T08:00Z"],
  ["2027-01-15 09:00", "2027-01-15T08:00Z"],
  ["2027-01-15T09:00:00.250Z", "2027-01-15T09:00:00.250Z"],
  ["2027-01-15T09:00+05:30", "2027-01-15T03:30Z"],
])("%s", (text, since, until = since) => {
  const read = (edge) => new Date(readTime(text, edge, NOW, "Europe/Berlin"));
  expect([read("since"), read("until")]).toEqual([new Date(since), new Date(until)]);
});

test.each([
  "",
  "soon",
  "5",
  "3M",
  "03/04",
  "03/04/2027",
  "2027-02-30",
  "yesterday or so",
  "9:00 BST",
  "2 parsecs",
])("%j is refused", (text) => {
  expect(() => readTime(text, "since", NOW, "UTC")).toThrow("--since cannot take");
});

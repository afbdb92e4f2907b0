import * as fc from "fast-check";
import { expect, test } from "vitest";
import { slotAt, windowAt } from "./windows.ts";

test.each([
  ["day", "Asia/Kolkata", "2027-01-02T18:29Z", "2027-01-01T18:30Z", "2027-01-02T18:30Z"],
  ["hour", "Asia/Kathmandu", "2027-01-02T18:29Z", "2027-01-02T18:15Z", "2027-01-02T19:15Z"],
  ["day", "Europe/Berlin", "2027-03-28T12:00Z", "2027-03-27T23:00Z", "2027-03-28T22:00Z"],
  ["week", "Europe/Berlin", "2027-10-31T22:30Z", "2027-10-24T22:00Z", "2027-10-31T23:00Z"],
  ["hour", "Europe/Berlin", "2027-10-31T01:30Z", "2027-10-31T01:00Z", "2027-10-31T02:00Z"],
  ["month", "America/Los_Angeles", "2027-04-01T03:00Z", "2027-03-01T08:00Z", "2027-04-01T07:00Z"],
  // This day has no midnight, and the next has two.
  ["day", "America/Havana", "2027-03-14T12:00Z", "2027-03-14T05:00Z", "2027-03-15T04:00Z"],
  ["day", "America/Havana", "2027-11-07T05:30Z", "2027-11-07T04:00Z", "2027-11-08T05:00Z"],
])("the %s in %s at %s", (window, zone, now, start, end) => {
  expect(windowAt(window, Date.parse(now), zone)).toEqual({ start: Date.parse(start), end: Date.parse(end) });
});

test("in every zone a window holds its moment and whole slots, and ends where the next begins", () => {
  const zones = fc.constantFrom(...Intl.supportedValuesOf("timeZone"));
  const moments = fc.integer({ min: Date.UTC(2026, 0), max: Date.UTC(2030, 0) });
  const property = fc.property(
    fc.constantFrom("day", "week", "month"),
    moments,
    zones,
    (window, now, zone) => {
      const { start, end } = windowAt(window, now, zone);
      expect(start <= now && now < end).toBe(true);
      expect([slotAt(start), windowAt(window, end, zone).start]).toEqual([start, end]);
    },
  );
  fc.assert(property, { seed: 1, numRuns: 300 });
});

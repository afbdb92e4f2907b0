import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Quotations } from "./quotations.ts";

test("any 47 characters of a line are recognised, wherever they stand", () => {
  const line = fc.stringMatching(/^[a-z]{47,200}$/);
  const property = fc.property(line, fc.nat(), fc.string(), (text, offset, around) => {
    const words = new Quotations();
    words.add(`hi\n${text}`);
    const start = offset % (text.length - 46);
    expect(words.areIn({ quote: [around + text.slice(start, start + 47) + around] })).toBe(true);
    expect(words.areIn("hi, THIS IS SOMETHING ELSE")).toBe(false);
  });
  fc.assert(property, { seed: 1 });
});

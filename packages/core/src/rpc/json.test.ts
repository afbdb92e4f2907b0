import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseJson } from "./json.ts";

test("only real nesting counts, whatever the strings on the way hold", () => {
  const tricky = fc.string({ unit: fc.constantFrom('"', "\\", "[", "]", "{", "}", "é") });
  const property = fc.property(fc.array(tricky, { minLength: 195, maxLength: 205 }), (levels) => {
    const value = levels.reduce<unknown>((inner, text, n) => (n % 2 ? [text, inner] : { [text]: inner }), 0);
    const parse = () => parseJson(JSON.stringify(value));
    if (levels.length > 200) expect(parse).toThrow("more than 200 levels");
    else expect(parse()).toEqual(value);
  });
  fc.assert(property, { seed: 1 });
});

test("a wide value is not a deep one", () => {
  expect(parseJson(JSON.stringify(Array(1000).fill([{}])))).toHaveLength(1000);
});

test("depth is refused before parsing, and broken text stays a syntax error", () => {
  expect(() => parseJson("[".repeat(30_000_000))).toThrow(RangeError);
  expect(() => parseJson(`{"open": "${"x".repeat(1000)}`)).toThrow(SyntaxError);
});

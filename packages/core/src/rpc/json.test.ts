import * as fc from "fast-check";
import { expect, test } from "vitest";
import { isRecord, parseExactJson, parseJson, quoteInexactNumbers } from "./json.ts";

test("only real nesting counts, whatever the strings on the way hold", async () => {
  const tricky = fc.string({ unit: fc.constantFrom('"', "\\", "[", "]", "{", "}", "é") });
  const property = fc.property(fc.array(tricky, { minLength: 195, maxLength: 205 }), (levels) => {
    const value = levels.reduce<unknown>((inner, text, n) => (n % 2 ? [text, inner] : { [text]: inner }), 0);
    const parse = () => parseJson(JSON.stringify(value));
    if (levels.length > 200) expect(parse).toThrow("more than 200 levels");
    else expect(parse()).toEqual(value);
  });
  await fc.assert(property, { seed: 1 });
});

test("a wide value is not a deep one", () => {
  expect(parseJson(JSON.stringify(Array(1000).fill([{}])))).toHaveLength(1000);
});

test("depth is refused before parsing, and broken text stays a syntax error", () => {
  expect(() => parseJson("[".repeat(30_000_000))).toThrow(RangeError);
  expect(() => parseJson(`{"open": "${"x".repeat(1000)}`)).toThrow(SyntaxError);
});

test.each([
  "1234567890123456789",
  "-9007199254740993",
  "100000000000000000000000",
  "12345678.123456789012",
  "1e400",
  "1.5E-400",
])("%s is written as it was read, and is no object", (number) => {
  const text = `{"n":[${number}],"text":"\\"${number}"}`;
  expect(JSON.stringify(parseExactJson(text))).toBe(text);
  expect(isRecord(parseExactJson(number))).toBe(false);
  expect(JSON.parse(quoteInexactNumbers(text, "#"))).toEqual({ n: [`#${number}`], text: `"${number}` });
});

test("any integer keeps its digits, and any double stays a plain number", async () => {
  const integer = fc.bigInt({ min: -(10n ** 40n), max: 10n ** 40n });
  const double = fc.double({ noNaN: true, noDefaultInfinity: true }).map((value) => value + 0);
  const property = fc.property(integer, double, (big, plain) => {
    const [first, ...rest] = parseExactJson(`[${big},${plain},${plain.toExponential()}]`) as unknown[];
    expect([JSON.stringify(first), ...rest]).toEqual([String(big), plain, plain]);
  });
  await fc.assert(property, { seed: 1, numRuns: 500 });
});

test("a malformed number stays a syntax error", () => {
  for (const text of ["01234567890123456789", "1234567890123456789-1", "-", "-e"])
    expect(() => JSON.parse(quoteInexactNumbers(text))).toThrow(SyntaxError);
});

import { expect, test } from "vitest";
import { Redactor } from "./redactor.ts";

const SECRET = 'p4ss"w/rd';
const redactor = new Redactor([SECRET, `${SECRET}-longer`, "12345678", "short"]);

test.each([SECRET, `${SECRET}-longer`, encodeURIComponent(SECRET), JSON.stringify(SECRET).slice(1, -1)])(
  "%s is masked whole",
  (form) => {
    expect(redactor.hide(`a short ${form}!`)).toBe("a short [redacted]!");
  },
);

test("a key of several lines is masked line by line", () => {
  const line = "k".repeat(64);
  expect(new Redactor([`{\n  ${line}\r\n}`]).hide(`{ ${line} }`)).toBe("{ [redacted] }");
});

test("a text that ends on the start of a secret does not show it", () => {
  expect(redactor.hideUnfinished(`It is ${SECRET.slice(0, -1)}`)).toBe("It is [redacted]");
  expect(redactor.hideUnfinished("1234567 people")).toBe("1234567 people");
});

test("JSON stays JSON, also where it quotes JSON", () => {
  const json = JSON.stringify({ time: 123456789, text: JSON.stringify([SECRET]) });
  expect(JSON.parse(redactor.hideInJson(json))).toEqual({ time: 123456789, text: '["[redacted]"]' });
});

test("a cut moves behind the secret that it would divide", () => {
  expect([2, 3, 10, 99].map((length) => redactor.safeCut("ab12345678cd", length))).toEqual([2, 10, 10, 12]);
});

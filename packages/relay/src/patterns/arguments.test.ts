import { parseExactJson } from "@hooman/core";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseRule } from "../policy/rules.ts";

const vocabulary = { servers: ["chat"], ownTools: [], actionTools: { shell: "execute" } };
const covers = (effect, bindings, given, tool = "send") =>
  parseRule(`chat__send(${bindings})`, effect, vocabulary).coversCall({
    name: `chat__${tool}`,
    server: "chat",
    tool,
    arguments: typeof given === "string" ? parseExactJson(given) : given,
  });

test.each([
  ["channel=C024", { channel: "C024", text: "hi" }, true, true],
  ["channel=C024", { channel: "C025" }, false, false],
  ["channel=C024", {}, false, true],
  ["channel=C024", { channel: null }, false, true],
  ["channel=C024", { channel: "" }, false, true],
  ["channel=C024", { channel: [] }, false, true],
  ["channel=C024", { channel: true }, false, true],
  ["channel=C024", { channel: " c024\u200b" }, false, true],
  ["channel=C024", { channel: { id: "C024" } }, false, true],
  ["channel=C024", { channel: ["C025", "C024"] }, false, true],
  ["channel=C024", { channel: [["C024"]] }, false, true],
  ["channel=C024", { channel: "C025,C024" }, false, true],
  ["channel=C024", { channel: '["C024"]' }, false, true],
  ["channel=C024", { channel: "C025", Channel: "C024" }, false, true],
  ["channel=C024", { Channel: "C025" }, false, true],
  ["channel=C024, channel=C025", { channel: ["C025", "C024"] }, true, true],
  ["channel=C024, urgent=true", { channel: "C024", urgent: false }, false, false],
  ["channel=C024, urgent=true", { channel: "C024", urgent: "yes" }, false, true],
  ["id=24", { id: 24 }, true, true],
  ["id=24", { id: "24.0" }, false, true],
  ["id=24", { id: "0x18" }, false, true],
  ["id=24", { id: 25 }, false, false],
  ["id=1234567890123456789", '{"id": 1234567890123456789}', true, true],
  ["id=1234567890123456789", '{"id": 1234567890123456788}', false, true],
  ["to=*@example.com", { to: "ana@example.com" }, true, true],
  ["to=*@example.com", { to: "eve@other.test, ana@example.com" }, false, true],
  ["path=/docs/*", { path: "/docs/../etc" }, false, true],
  ["path=/docs/*", { path: "/tmp/../docs/a" }, false, true],
  ['text="a, (b)=c"', { text: "a, (b)=c" }, true, true],
  ["constructor=x", {}, false, true],
])("%s and %j: allowed %s, denied %s", (bindings, given, allowed, denied) => {
  expect([covers("allow", bindings, given), covers("deny", bindings, given)]).toEqual([allowed, denied]);
  expect(covers("deny", bindings, given, "read")).toBe(false);
});

test("whatever a rule would allow, the same rule denies", () => {
  const value = fc.oneof(fc.constantFrom("a", "ab", "1", 1, true, "true", "false"), fc.jsonValue());
  const given = fc.dictionary(fc.constantFrom("x", "X", "y"), fc.oneof(value, fc.array(value)));
  fc.assert(
    fc.property(
      fc.constantFrom("x=a", "x=a*", "x=*", "x=1", "x=true", "x=false, y=a"),
      given,
      (rule, args) => {
        if (covers("allow", rule, args)) expect(covers("deny", rule, args)).toBe(true);
      },
    ),
    { seed: 1, numRuns: 500 },
  );
});

test.each([
  ["chat__send(C024)", "name=value"],
  ["chat__send()", "name=value"],
  ["chat__send(a=1,)", "name=value"],
  ["chat__send(a=)", "name=value"],
  ["chat__send(a=1 b=2)", "name=value"],
  ["chta__send(a=1)", 'Did you mean "chat"?'],
  ["shell(command=rm*)", "agent:execute"],
])("the rule %s is refused", (rule, words) => {
  expect(() => parseRule(rule, "deny", vocabulary)).toThrow(words);
});

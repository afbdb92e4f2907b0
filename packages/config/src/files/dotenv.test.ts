import { execFileSync } from "node:child_process";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scratchHome } from "../../test/scratch-home.ts";
import { parseDotenv, valuesOf } from "./dotenv.ts";

function read(text: string, env = {}) {
  const { home, load } = scratchHome({ ".env": text }, env);
  const { environment, warnings } = load();
  return { value: environment.V, warnings: warnings.map((warning) => warning.replace(`${home}/`, "")) };
}

test.each([
  ["V=dummy#plum42", "dummy#plum42"],
  ["V=#general", "#general"],
  ["V=plum # a comment", "plum"],
  ["V= # a comment", ""],
  ['SHOP=Acme\nV="${SHOP} desk"', "Acme desk"],
  ["SHOP=Acme\nexport V=$SHOP/$OUTER/${NONE:-x}", "Acme/outer/x"],
  ["V='$OUTER # \\n'", "$OUTER # \\n"],
  ['V="say \\"hi\\" for \\$5" # a comment', 'say "hi" for $5'],
  ['V="one\r\ntwo\\nthree"\r\n', "one\ntwo\nthree"],
  ["\ufeff  V = two words \r\n", "two words"],
  ["V=pa$$1$", "pa$$1$"],
  ["V=1\nV=2", "2"],
  ["# Old Mac\rV=1\rW=2", "1"],
])("%j is %j", (text, value) => {
  expect(read(text, { OUTER: "outer" })).toEqual({ value, warnings: [] });
});

test.each([
  ["V=plum$tree42", "plum$tree42", "names no variable"],
  ["V=$(cat plum)", "$(cat plum)", "is not run"],
  ["V=C:\\plum", "C:\\plum", "backslashes"],
  ['V="plum\nW="x"', '"plum', "not closed"],
  ["V=“plum”", "“plum”", "curly"],
  ["V: plum", undefined, "Write NAME=value"],
])("%j stays as written, with a warning that names the line and not the value", (text, value, words) => {
  const result = read(`A="1\n2"\n${text}`);
  expect(result).toEqual({ value, warnings: [expect.stringMatching(new RegExp(`^.env:3: .*${words}`))] });
  expect(result.warnings.join()).not.toContain("plum");
});

test("whatever is read without a warning is what sh reads", async () => {
  const run = (...units: string[]) => fc.string({ unit: fc.constantFrom(...units), maxLength: 5 });
  const single = run(...'a $#"\\\n').map((text) => `'${text}'`);
  const double = run(..."a #'\n", "${A}", "$A/", '\\"', "\\\\", "\\$", "\\a").map((text) => `"${text}"`);
  const bare = run(..."a#=/", "${A}", "$A/", "\\ a", "\\#");
  const quoted = fc
    .array(fc.oneof(single, double), { minLength: 1, maxLength: 3 })
    .map((parts) => parts.join(""));
  const values = await fc.sample(fc.tuple(fc.oneof(bare, quoted), fc.constantFrom("", " # it's")), {
    seed: 1,
    numRuns: 300,
  });
  const text = `A=x\n${values.map((parts, n) => `V${n}=${parts.join("")}\n`).join("")}`;
  const printed = execFileSync("sh", [
    "-c",
    `${text}printf '%s\\0' ${values.map((_, n) => `"$V${n}"`).join(" ")}`,
  ]);
  const ours = valuesOf(parseDotenv(text, { warn: (line, message) => expect.fail(`${line}: ${message}`) }));
  expect(values.map((_, n) => ours[`V${n}`])).toEqual(String(printed).split("\0").slice(0, -1));
});

test("a server's envFile is read in the same way", () => {
  const files = { "s.env": "PASS=dummy#${TAIL}", ".env": "TAIL=plum42" };
  const home = scratchHome({
    ...files,
    "config.json": { agent: "echo", servers: { s: { command: "s", envFile: "s.env" } } },
  });
  expect(home.load().servers.s).toMatchObject({ env: { PASS: "dummy#plum42" } });
});

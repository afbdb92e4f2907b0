import { lstatSync, readFileSync, statSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { scratchHome } from "../../test/scratch-home.ts";
import { editConfigFile, editDotenv, readDotenv } from "./edit.ts";

test("an edit keeps comments, line ends and a symbolic link", () => {
  const text = '{\r\n  // Mine\r\n  "agent": "claude", // for now\r\n}\r\n';
  const { home, load } = scratchHome({ "dotfiles/hooman.json": text });
  const file = join(home, "config.json");
  symlinkSync("dotfiles/hooman.json", file);
  editConfigFile(file, [
    [["permissions", "operators", -1], "local:a"],
    [["permissions", "operators", -1], "local:b"],
  ]);
  expect(load()).toMatchObject({ agent: "claude", permissions: { operators: ["local:a", "local:b"] } });
  expect(readFileSync(file, "utf8")).toMatch(/\/\/ Mine\r\n.*\/\/ for now\r\n/s);
  expect(lstatSync(file).isSymbolicLink()).toBe(true);
});

test("a broken file is left as it is", () => {
  const file = join(scratchHome({ "config.json": "{ oops" }).home, "config.json");
  expect(() => editConfigFile(file, [[["agent"], "echo"]])).toThrow("not valid JSON");
  expect(readFileSync(file, "utf8")).toBe("{ oops");
});

test("a value written to .env reads back the same, beside the others, and privately", async () => {
  const file = join(scratchHome({ ".env": "# mine\nA=1\nexport T='old\nvalue'\nZ=\"2\"" }).home, ".env");
  const value = fc.string({ unit: fc.constantFrom(..."ab #$&='\"\\n\n") });
  const property = fc.property(value, (T) => {
    editDotenv(file, { T, NEW: "3" });
    expect(readDotenv(file)).toEqual({ A: "1", T, Z: "2", NEW: "3" });
  });
  await fc.assert(property, { seed: 1 });
  expect(readFileSync(file, "utf8")).toMatch(/^# mine\n/);
  expect(statSync(file).mode & 0o777).toBe(0o600);
});

import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { elementsOf, ROOT } from "./markdown.ts";

const shortNames = (names) => names.flatMap((name) => /^@hooman\/(.+)/.exec(name)?.[1] ?? []);
const dependencies = Object.fromEntries(
  globSync(join(ROOT, "packages/{*,channels/*}/package.json"))
    .map((path) => JSON.parse(readFileSync(path, "utf8")))
    .map(({ name, dependencies = {} }) => [shortNames([name]), shortNames(Object.keys(dependencies))]),
);
const needs = (name) => [...new Set(dependencies[name].flatMap((each) => [each, ...needs(each)]))].sort();

test("the page on installing names all that each library needs", () => {
  const { rows } = elementsOf("docs/install.md", "table").find(({ header }) => header[0].text === "Library");
  const namesIn = ({ text }) => Array.from(text.matchAll(/`(.+?)`/g), ([, name]) => name);
  const everyOther = (name) => Object.keys(dependencies).filter((each) => each !== name);
  const stated = rows.flatMap(([libraries, needed]) =>
    namesIn(libraries).map((name) => [
      name,
      (needed.text === "All the others" ? everyOther(name) : namesIn(needed)).sort(),
    ]),
  );
  expect(Object.fromEntries(stated)).toEqual(
    Object.fromEntries(Object.keys(dependencies).map((name) => [name, needs(name)])),
  );
});

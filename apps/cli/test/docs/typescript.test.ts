import { test } from "vitest";
import { allPages, elementsOf } from "./markdown.ts";
import { expectToTypeCheck } from "./type-check.ts";

// `test:install` has the packages' own READMEs.
test("the manual's TypeScript type-checks against the source", () => {
  const pages = allPages().filter((path) => !path.startsWith("packages/"));
  const examplesOf = (page) =>
    elementsOf(page, "code")
      .filter(({ lang }) => lang === "ts" || lang === "typescript")
      .map(({ text }, index) => [`${page}-${index}`, text]);
  expectToTypeCheck(pages.flatMap(examplesOf));
});

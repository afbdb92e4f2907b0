import { test } from "vitest";
import { expectToCarryOn } from "./carry-on.ts";

test("a home and an embedded store that the first release wrote carry on", () =>
  expectToCarryOn("75e6fcf/sqlite"));

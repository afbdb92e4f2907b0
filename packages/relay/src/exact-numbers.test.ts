import { parseExactJson } from "@hooman/core";
import { expect, test } from "vitest";
import { Secrets } from "./secrets.ts";

test("the audit trail shows a 64-bit id with all its digits", () => {
  const json = '{"order":[1234567890123456789]}';
  expect(new Secrets([]).sketch(parseExactJson(json), 200)).toBe(json);
});

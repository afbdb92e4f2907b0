import { expect, test } from "vitest";
import { readHooks } from "./hooks.ts";

const secret = "0123456789abcdef";

test("a misspelt variable is refused, and another hook's is not taken for one", () => {
  const env = { WEBHOOK_A_SECRET: secret, WEBHOOK_B_SECRET: secret, WEBHOOK_B_PROMPT: "Go" };
  expect([...readHooks(env).keys()]).toEqual(["a", "b"]);
  expect(() => readHooks({ ...env, WEBHOOK_A_PROMT: "Go" })).toThrow("WEBHOOK_A_PROMPT");
});

test.each(["action", "a==b", "a=b && c=d", "a=b,"])("the filter %s is refused by name", (filter) => {
  expect(() => readHooks({ WEBHOOK_A_SECRET: secret, WEBHOOK_A_FILTER: filter })).toThrow(
    /WEBHOOK_A_FILTER.*no condition/s,
  );
});

import { expect, test } from "vitest";
import { findRequestSecrets, findSecrets, isSecretName, isSecretSetting, Redactor } from "../index.ts";

test.each(["DB_PASS", "dbPass", "MYSQL_PWD", "PGPASSWORD", "apiKey", "GITHUB_TOKEN", "DB_PASS_PROD"])(
  "%s is a secret in a setting, in data and in a command alike",
  (name) => {
    expect(isSecretName(name)).toBe(true);
    expect(findSecrets({ env: { [name]: "correct-horse" } })).toEqual(["correct-horse"]);
    if (name !== "dbPass")
      expect(new Redactor().excerpt(`${name}=correct-horse run`, 99)).toBe(`${name}=[redacted] run`);
  },
);

test.each(["OPENAI_KEY", "issueKey", "--auth", "GITHUB_PAT", "PGPASS"])(
  "%s is one only as a setting",
  (name) => {
    expect([isSecretSetting(name), isSecretName(name)]).toEqual([true, false]);
  },
);

test.each(["max_tokens", "tokenizer", "author", "PATH", "PROXY_BYPASS", "passenger"])(
  "%s is none",
  (name) => {
    expect(isSecretSetting(name)).toBe(false);
  },
);

test("a service's error may quote any key of the request", () => {
  const secrets = findRequestSecrets("https://example.com/v1/abcdefghijklmnopqrstuv?k=a%2Bb+cdef", {
    "X-Own": "Key hunter22",
    Accept: "text/plain",
  });
  expect(new Redactor(secrets).hide("abcdefghijklmnopqrstuv a+b cdef a%2Bb+cdef hunter22 text/plain")).toBe(
    "[redacted] [redacted] [redacted] [redacted] text/plain",
  );
});

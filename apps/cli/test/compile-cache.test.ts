import { chmodSync, mkdirSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Home } from "./harness/index.ts";

test("compiled code is kept only in a state folder that is there already, and private", async () => {
  const home = new Home();
  const state = join(home.path, "state");
  async function filesAfterHelp() {
    expect(await home.run("--help")).toMatchObject({ code: 0, errors: "" });
    return readdirSync(home.path, { recursive: true });
  }
  expect(await filesAfterHelp()).toEqual([]);
  mkdirSync(state);
  chmodSync(state, 0o770);
  expect(await filesAfterHelp()).toEqual(["state"]);
  chmodSync(state, 0o700);
  expect(await filesAfterHelp()).toContain("state/compile-cache");
});

test("the help needs no place to write", async () => {
  const home = new Home();
  await home.write("a-file", "");
  home.env.HOOMAN_HOME = join(home.path, "a-file/home");
  expect(await home.run("--help")).toMatchObject({ code: 0, output: expect.stringContaining("Usage:") });
});

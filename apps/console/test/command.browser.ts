import { writeFileSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { expect, test } from "vitest";
import { Home, waitFor } from "../../cli/test/harness/index.ts";
import { newPage, see } from "./browser.ts";

test("the browser is opened without the secret in its arguments, and signs in with no daemon running", async () => {
  const home = new Home();
  for (const opener of ["xdg-open", "open"])
    writeFileSync(join(home.path, opener), `#!/bin/sh\necho "$1" > "$HOME/opened"`, { mode: 0o700 });
  home.env.PATH = home.path;
  const child = home.spawn(["console"]);
  const opened = await waitFor(() =>
    readFile(join(home.path, "opened"), "utf8").then(
      (text) => text.trim(),
      () => "",
    ),
  );
  const address = new URL(await waitFor(() => /^(http\S+)\n/.exec(child.output)?.[1]));
  expect(opened).not.toContain(address.searchParams.get("secret"));

  const page = await newPage(address.origin);
  await page.goto(opened, { waitUntil: "commit" });
  await see(page, "The daemon is away");
  expect(page.url()).toBe(`${address.origin}/`);
  await page.reload();
  await see(page, "The daemon is away");

  const second = await home.run("console", "--no-browser", "--port", address.port);
  expect(second.errors).toContain("is in use");
  child.kill("SIGINT");
  expect(await child.ended).toBe(0);
  await see(page, "The console cannot be reached");
  await page.getByRole("link", { name: "Usage" }).click();
  await see(page, "This page could not be loaded");
});

test.for([
  ["--port", "http"],
  ["--origin", "box.example/console"],
])("%s %s is refused", async ([flag, value]) => {
  const { code, errors } = await new Home().run("console", "--no-browser", flag, value);
  expect([code, errors]).toEqual([1, expect.stringContaining(`${flag} takes`)]);
});

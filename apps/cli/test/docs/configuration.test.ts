import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { loadConfig } from "@hooman/config";
import { checkConfig } from "@hooman/daemon";
import { parse } from "jsonc-parser";
import { expect, test } from "vitest";
import { Home } from "../harness/index.ts";
import { allPages, elementsOf } from "./markdown.ts";

const blocks = allPages().flatMap((page) =>
  elementsOf(page, "code")
    .filter(({ lang }) => lang === "jsonc")
    .map(({ text }, index) => ({
      page,
      index,
      text,
      file: /^\/\/ (config\.json|mcp\.json)/.exec(text)?.[1],
    })),
);

/** An example with no servers of its own may name those that any page sets up, its own page's first. */
function serversFor(page: string) {
  const examples = blocks.filter(({ file }) => file === "mcp.json");
  const ordered = [...examples, ...examples.filter((example) => example.page === page)];
  return Object.assign({}, ...ordered.map(({ text }) => parse(text).mcpServers));
}

test("the manual has examples of both files, and each says which file it is", () => {
  expect(new Set(blocks.map(({ file, page }) => file ?? page))).toEqual(new Set(["config.json", "mcp.json"]));
});

test.for(blocks)("$page: example $index is a valid $file", async ({ page, text, file }) => {
  const home = new Home();
  const files = {
    "config.json": "{}",
    "mcp.json": JSON.stringify({ mcpServers: /"mcp(S|_s)ervers"/.test(text) ? {} : serversFor(page) }),
    [file]: text,
  };
  // Once there is a server, a missing agent is an error.
  const { agent, llms } = parse(files["config.json"]);
  const overrides = agent || llms ? {} : { agent: "claude" };
  for (const [name, content] of Object.entries(files)) await home.write(name, content);
  const variables = Array.from(JSON.stringify(files).matchAll(/\$\{(\w+)\}/g), ([, name]) => [
    name,
    /DATABASE|POSTGRES/.test(name) ? "postgres://localhost/hooman" : `value-of-${name}`,
  ]);

  const env = { ...Object.fromEntries(variables), HOOMAN_HOME: home.path };
  const config = loadConfig({ env, userHome: home.path, overrides });
  for (const repository of Object.values(config.projects)) {
    expect(repository, "An example's project is below ~").toContain(home.path);
    mkdirSync(join(repository, ".git"), { recursive: true });
    writeFileSync(join(repository, ".git/HEAD"), "");
  }
  checkConfig(config);
  expect(config.warnings).toEqual([]);
});

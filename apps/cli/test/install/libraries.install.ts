import { readdirSync, readFileSync } from "node:fs";
import { join, posix } from "node:path";
import { beforeAll, describe, expect, inject, test } from "vitest";
import { usePostgres } from "../../../../packages/cluster/test/postgres.ts";
import { elementsOf, ROOT } from "../docs/markdown.ts";
import { makeDirectory, pathWith, run, start } from "./shell.ts";

const workspace = join(inject("scratch"), "consumers");
const tarballs = Object.fromEntries(inject("packages").map(({ name, tarball }) => [name, `file:${tarball}`]));
const { packageManager, devDependencies } = JSON.parse(readFileSync(join(ROOT, "package.json"), "utf8"));
const libraries = inject("packages")
  .filter(({ manifest }) => manifest.exports)
  .map((library) => ({
    ...library,
    example: elementsOf(join(library.directory, "README.md"), "code")[0],
    project: join(workspace, "projects", posix.basename(library.name)),
  }));

const postgres = usePostgres();

const TSCONFIG = {
  compilerOptions: { module: "nodenext", lib: ["es2024"], types: ["node"], strict: true, noEmit: true },
};

/** What a host says first, to an example that is an agent or a channel on stdio. */
function greetingFor(example: string): string {
  const clientInfo = { name: "test", version: "1" };
  const protocolVersion = example.includes("serveAgent") ? 1 : "2025-06-18";
  const params = { protocolVersion, capabilities: {}, clientInfo };
  return `${JSON.stringify({ jsonrpc: "2.0", id: 1, method: "initialize", params })}\n`;
}

// Each library gets a project of its own. With nothing hoisted, a package sees only what it declares.
beforeAll(async () => {
  for (const { name, manifest, example, project } of libraries) {
    const named = example.text.matchAll(/(?:from |"-y", )"(?!node:)((?:@[^/"]+\/)?[^/"]+)/g);
    const wanted = [name, ...Array.from(named, ([, other]) => other)].map((each) => [
      each,
      tarballs[each] ?? "*",
    ]);
    const entries = Object.keys(manifest.exports).filter((path) => !path.endsWith(".json"));
    makeDirectory(project, {
      "package.json": {
        type: "module",
        dependencies: { ...Object.fromEntries(wanted), "@types/node": devDependencies["@types/node"] },
      },
      "tsconfig.json": TSCONFIG,
      "entries.ts": entries
        .map((path, n) => `export * as entry${n} from "${posix.join(name, path)}";`)
        .join("\n"),
      [`example.${example.lang}`]: example.text,
    });
  }
  makeDirectory(workspace, {
    "package.json": { packageManager, dependencies: { hooman: tarballs.hooman } },
    "pnpm-workspace.yaml": {
      packages: ["projects/*"],
      hoist: false,
      overrides: tarballs,
      // This server, which an example starts, imports zod without declaring it.
      packageExtensions: { "@modelcontextprotocol/server-filesystem": { dependencies: { zod: "^4" } } },
    },
  });
  await run("pnpm", ["install", "--no-frozen-lockfile", "--ignore-scripts"], workspace);
});

test("no package of ours comes from a registry", () => {
  const lockfile = readFileSync(join(workspace, "pnpm-lock.yaml"), "utf8");
  const sources = Array.from(lockfile.matchAll(/^ {2}'?@?hooman[^@\n]*@(\w+)/gm), ([, source]) => source);
  expect(new Set(sources)).toEqual(new Set(["file"]));
});

test("the router brings neither the MCP SDK nor marked", async () => {
  const project = makeDirectory(join(inject("scratch"), "router-alone"), {
    "package.json": { packageManager, dependencies: { "@hooman/router": tarballs["@hooman/router"] } },
    "pnpm-workspace.yaml": { overrides: tarballs },
  });
  await run("pnpm", ["install", "--no-frozen-lockfile", "--ignore-scripts"], project);
  const installed = readdirSync(join(project, "node_modules/.pnpm"));
  expect(installed).toContainEqual(expect.stringMatching(/^@hooman\+router@/));
  expect(installed.filter((name) => /^(@modelcontextprotocol\+|marked@)/.test(name))).toEqual([]);
});

describe.concurrent.each(libraries)("$name, from its tarball", ({ manifest, example, project }) => {
  const bins = [project, workspace].map((directory) => join(directory, "node_modules/.bin"));
  // A channel that listened would call its real platform.
  const env = { PATH: pathWith(process.execPath, ...bins), HOME: project, HOOMAN_LISTEN: "0" };

  test("type-checks, with its README's example", async () => {
    expect(await run(join(ROOT, "node_modules/.bin/tsc"), [], project)).toBe("");
  });

  test("loads through each of its entry points", async () => {
    expect(await run("node", ["entries.ts"], project, env)).toBe("");
  });

  test("runs its README's example", async ({ onTestFinished }) => {
    const file = `example.${example.lang}`;
    const database = example.text.includes("DATABASE_URL") && { DATABASE_URL: await postgres.database() };
    const program = start(example.lang === "sh" ? "sh" : "node", [file], project, { ...env, ...database });
    onTestFinished(() => program.signalAll("SIGKILL"));
    program.child.stdout.once("data", () => program.child.stdin.end());
    program.child.stdin.write(greetingFor(example.text));
    expect(await program.ended, program.errors).toBe(0);
    expect(program.output).not.toMatch(/^$|"error":/);
    // A trailing comment on a console.log says what it prints.
    for (const [, printed] of example.text.matchAll(/console\.log\(.*\); \/\/ (.+)/g))
      expect(program.output).toContain(printed);
    for (const bin of Object.keys(manifest.bin ?? {})) {
      expect(example.text).toContain(bin);
      expect(JSON.parse(program.output).result.serverInfo.name).toBeTruthy();
    }
  });
});

import { execFileSync } from "node:child_process";
import { mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, test } from "vitest";
import { callerOf, scratch } from "../../test/caller.ts";
import { pdf, png } from "../../test/samples.ts";
import { fileTools } from "../index.ts";

function start(files: Record<string, string | Buffer> = {}) {
  const root = join(scratch(), "root");
  for (const [name, content] of Object.entries({ ...files, "../root-2/secret": "secret" })) {
    mkdirSync(dirname(join(root, name)), { recursive: true });
    writeFileSync(join(root, name), content);
  }
  mkdirSync(root, { recursive: true });
  const tools = fileTools({ roots: [root], closed: [join(root, ".hooman")] });
  return {
    root,
    tools,
    call: callerOf(tools),
    read: (name: string) => readFileSync(join(root, name), "utf8"),
  };
}

describe("the roots", () => {
  test.each(["../root-2/secret", "file", "directory/secret", "directory/new/deep", "dangling", "chain/new"])(
    "keep every tool from %s",
    async (path) => {
      const { root, call, read } = start();
      const links = {
        file: "../root-2/secret",
        directory: "../root-2",
        dangling: "../root-2/new",
        chain: "dangling",
      };
      for (const [name, target] of Object.entries(links)) symlinkSync(target, join(root, name));
      const calls = {
        file_read: {},
        file_list: {},
        file_search: { pattern: "secret" },
        file_write: { content: "x" },
        file_append: { content: "x" },
        file_edit: { old_text: "secret", new_text: "x" },
      };
      for (const [name, args] of Object.entries(calls)) {
        expect(await call(name, { path, ...args })).toMatch(/^ERROR .* outside the allowed directories/);
      }
      expect(await call("file_search", { pattern: "secret" })).toBe("[No matches]");
      expect([readdirSync(`${root}-2`), read("../root-2/secret")]).toEqual([["secret"], "secret"]);
    },
  );

  test("allow a link that stays inside, and refuse a loop and a pipe", async () => {
    const { root, call, read } = start();
    symlinkSync("new/target", join(root, "link"));
    symlinkSync("missing/../loop", join(root, "loop"));
    execFileSync("mkfifo", [join(root, "pipe")]);
    await call("file_write", { path: "link", content: "x" });
    expect(read("new/target")).toBe("x");
    expect(await call("file_write", { path: "loop", content: "x" })).toContain("loop of symbolic links");
    expect(await call("file_read", { path: "pipe" })).toContain("not a regular file");
    expect(await call("file_append", { path: "pipe", content: "x" })).toContain("not a regular file");
  });

  test("hide a closed directory, except for a root inside it", async () => {
    const { root, call } = start({ ".hooman/.env": "TOKEN", ".hooman/work/a": "mine", b: "" });
    expect(await call("file_read", { path: ".hooman/.env" })).toContain("is private");
    expect(await call("file_search", { pattern: "TOKEN" })).toBe("[No matches]");
    expect(await call("file_list", { depth: 3 })).toBe("b");
    const inner = callerOf(
      fileTools({ roots: [join(root, ".hooman/work")], closed: [join(root, ".hooman")] }),
    );
    expect(await inner("file_read", { path: "a" })).toBe("mine");
  });
});

test("reads in pages, cuts a huge line, shows an image and refuses other binary files", async () => {
  const { call } = start({ a: "1\n2\n3\n", wide: "x".repeat(1e6), png: png(), bin: "a\0b" });
  expect(await call("file_read", { path: "a", offset: 2, limit: 1 })).toBe(
    "2\n\n[Lines 2 to 2 of 3. Go on with offset 3]",
  );
  expect(await call("file_read", { path: "wide" })).toMatch(/^x{40000}…\n\[Line 1 is cut from 1000000/);
  expect(await call("file_read", { path: "png" })).toBe("image/png");
  expect(await call("file_read", { path: "bin" })).toBe("ERROR bin is not text.");
  expect(await call("file_read", { offset: "2" })).toMatch(
    /^ERROR Bad arguments for file_read. path: .*offset: /,
  );
});

describe("an edit", () => {
  test.each([
    ["\ufeffa\r\nb\r\nc", "a\nb", "$&\ny", "\ufeff$&\r\ny\r\nc"],
    ["a\r\nb\r\n", "\nb", "\nx\ny", "a\r\nx\r\ny\r\n"],
    ["a\nb\n", "a\r\nb", "x\r\ny", "x\ny\n"],
    ["a\nb\r\nc\r\n", "b\nc", "x\ny", "a\nx\r\ny\r\n"],
  ])("keeps the line endings of %j", async (before, old_text, new_text, after) => {
    const { call, read } = start({ a: before });
    await call("file_edit", { path: "a", old_text, new_text });
    expect(read("a")).toBe(after);
  });

  test("changes nothing if the passage is missing or ambiguous, or the file is not UTF-8", async () => {
    const { call, read } = start({ a: "x x", latin: Buffer.from("x\xe9", "latin1") });
    const edit = { path: "a", old_text: "x", new_text: "y" };
    expect(await call("file_edit", edit)).toContain("2 times");
    expect(await call("file_edit", { ...edit, old_text: "z" })).toContain("is not in");
    expect(await call("file_edit", { ...edit, path: "latin" })).toContain("not UTF-8");
    expect(read("a")).toBe("x x");
    await call("file_edit", { ...edit, replace_all: true });
    expect(read("a")).toBe("y y");
  });

  test("is not lost beside others at the same moment, and its preview writes nothing", async () => {
    const { root, tools, call, read } = start({ a: "a\r\nb\r\n" });
    const edits = ["a", "b"].map((old_text) => ({ path: "a", old_text, new_text: old_text.toUpperCase() }));
    expect(await tools.find((tool) => tool.definition.name === "file_edit")?.preview(edits[0])).toEqual({
      title: "Edit a",
      path: join(root, "a"),
      diff: { oldText: "a\r\nb\r\n", newText: "A\r\nb\r\n" },
    });
    expect(read("a")).toBe("a\r\nb\r\n");
    await Promise.all([
      ...edits.map((edit) => call("file_edit", edit)),
      call("file_append", { path: "a", content: "c\n" }),
    ]);
    expect(read("a")).toBe("A\r\nB\r\nc\r\n");
  });
});

test("lists and searches within limits", async () => {
  const files = {
    "src/a.ts": "one\nTwo",
    "src/b.md": "two",
    "node_modules/c.ts": "two",
    many: "hit\n".repeat(500),
  };
  const { call } = start({ ...files, slow: `${"a".repeat(60)}!` });
  expect(await call("file_list", { depth: 2 })).toBe("many\nnode_modules/\nslow\nsrc/\nsrc/a.ts\nsrc/b.md");
  expect(await call("file_search", { pattern: "tw.", glob: "*.ts", ignore_case: true })).toBe(
    "src/a.ts:2: Two",
  );
  expect((await call("file_search", { pattern: "hit", path: "many" })).split("\n")).toHaveLength(101);
  expect(await call("file_search", { pattern: "(" })).toMatch(/^ERROR Invalid regular expression/);
  expect(await call("file_search", { pattern: "(a+)+$" })).toMatch(/^ERROR The pattern takes too long/);
});

describe("files from any system", () => {
  const wide = Buffer.from("\ufeffneedle\r\n", "utf16le");

  test("are read and searched without their byte-order mark, and never damaged", async () => {
    const { call, read } = start({ marked: "\ufeffneedle\r\n", wide });
    expect(await call("file_search", { pattern: "^needle$" })).toBe("marked:1: needle\nwide:1: needle");
    for (const path of ["marked", "wide"]) expect(await call("file_read", { path })).toBe("needle\r\n");
    expect(await call("file_append", { path: "wide", content: "x" })).toContain("would damage it");
    await call("file_edit", { path: "marked", old_text: "needle\n", new_text: "pin\n" });
    expect(read("marked")).toBe("\ufeffpin\r\n");
  });

  test.each(["**/*.yml", "*.yml", "./.github/*", ".a.{yml,json}"])("with dots fit %s", async (glob) => {
    const { call } = start({ ".github/.a.yml": "needle", "b.txt": "needle" });
    expect(await call("file_search", { pattern: "needle", glob })).toBe(".github/.a.yml:1: needle");
  });

  test("are listed a line each, whatever their names", async () => {
    expect(await start({ "a\nb": "", "ç d": "" }).call("file_list")).toBe('"a\\nb"\nç d');
  });
});

test("an edit is refused where the places that it fits overlap", async () => {
  const { call } = start({ a: "}\n}\n}\n" });
  expect(await call("file_edit", { path: "a", old_text: "}\n}", new_text: "" })).toContain("overlap");
});

test("reads a PDF as text in parts, whatever it is called, and says why a broken one cannot be read", async () => {
  const { call } = start({
    invoice: pdf("Total 42 euros", "", "Due in May"),
    "b.pdf": "%PDF-1.4\nand no more",
  });
  expect(await call("file_read", { path: "invoice" })).toMatch(
    /^\[Page 1\]\nTotal 42 euros\n\[Page 2\]\n\[No text .*\n\[Page 3\]\nDue in May\n$/,
  );
  expect(await call("file_read", { path: "invoice", offset: 5 })).toBe("[Page 3]\nDue in May\n");
  expect(await call("file_read", { path: "b.pdf" })).toMatch(/^ERROR The PDF cannot be read: Invalid PDF/);
});

import { spawnSync } from "node:child_process";
import { existsSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import * as fc from "fast-check";
import { expect, onTestFinished, test } from "vitest";
import { matchesCommand } from "./commands.ts";
import { simpleCommands } from "./shell.ts";

const RUNS = Number(process.env.PATTERN_RUNS ?? 20_000);
const SHELLS = ["/bin/bash", "/bin/sh", "/bin/zsh"].filter(existsSync);
const PATTERNS = ["good test*", "good list *", "fine"];
/** The same, as the stubs report their calls. */
const ALLOWED_CALL = /^(?:good<test|good<list>|fine$)/;

const commands = fc.constantFrom(
  "good test",
  "good list",
  "fine",
  "good",
  "evil",
  "good evil",
  "go?d test",
  "'fine'",
);
const syntax = fc.constantFrom(
  ...[
    " ",
    " ",
    " ",
    "\t",
    "\n",
    "\r",
    "\u00a0",
    ";",
    "&",
    "&&",
    "||",
    "|",
    "|&",
    "'",
    "'",
    '"',
    '"',
    "\\",
    "\\\n",
  ],
  ...[
    "#",
    "$",
    "$(",
    "$((",
    "${",
    "$'",
    "`",
    "(",
    ")",
    "{",
    "}",
    "[",
    "]",
    "<",
    ">",
    "<(",
    "<<",
    "*",
    "?",
    "~",
  ],
  ...["!", "=", ",", "A=1 ", "time ", "-x", "x", "evil", "$IFS", "\\'", '\\"', "\\\\", "2", "''", ";;"],
);
const noise = fc.array(syntax, { maxLength: 5 }).map((pieces) => pieces.join(""));
const joint = fc.constantFrom("; ", " && ", " || ", " | ", "\n", " ", "");
const lines = fc
  .array(fc.tuple(commands, noise, joint), { minLength: 1, maxLength: 4 })
  .map((parts) => parts.flat().slice(0, -1).join(""));

/** A folder whose only programs are stubs that report how they were called. */
function stubs() {
  const root = mkdtempSync(join(tmpdir(), "stubs-"));
  onTestFinished(() => rmSync(root, { recursive: true }));
  const [bin, cwd] = [join(root, "bin"), join(root, "cwd")];
  for (const folder of [bin, cwd]) mkdirSync(folder);
  for (const name of ["good", "fine", "evil"]) {
    const script = `#!/bin/sh\ncall=${name}$A\nfor word; do call="$call<$word>"; done\nprintf '%s\\0' "$call" >&3\n`;
    writeFileSync(join(bin, name), script, { mode: 0o755 });
  }
  writeFileSync(join(cwd, "evil"), "");
  return (shell: string, line: string) => {
    const stdio = ["ignore", "ignore", "pipe", "pipe"];
    const { output } = spawnSync(shell, ["-c", line], { cwd, env: { PATH: bin, HOME: cwd }, stdio });
    return {
      calls: String(output[3]).split("\0").slice(0, -1),
      errors: String(output[2]),
      files: readdirSync(cwd),
    };
  };
}

test("no line that the patterns allow makes a real shell run anything else", { timeout: 300_000 }, () => {
  const run = stubs();
  const tried = new Set<string>();
  expect(run("/bin/sh", "good test; evil 'a b'").calls).toEqual(["good<test>", "evil<a b>"]);
  fc.assert(
    fc.property(lines, (line) => {
      const isAllowed = simpleCommands(line)?.every((command) =>
        PATTERNS.some((pattern) => matchesCommand(pattern, command)),
      );
      if (!isAllowed || tried.has(line)) return;
      tried.add(line);
      for (const shell of SHELLS) {
        const { calls, errors, files } = run(shell, line);
        expect(calls.filter((call) => !ALLOWED_CALL.test(call))).toEqual([]);
        expect(errors).not.toMatch(/not found/);
        expect(files).toEqual(["evil"]);
      }
    }),
    { seed: 20, numRuns: RUNS },
  );
  expect(tried.size).toBeGreaterThan(100);
});

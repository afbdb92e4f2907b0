import { mkdirSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { callerOf, scratch } from "../../test/caller.ts";
import { findSkills } from "./find-skills.ts";
import { skillTool } from "./skill-tool.ts";

function folderWith(files) {
  const folder = scratch();
  for (const [name, text] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  return folder;
}

const skill = (name, description, body = "") =>
  `---\nname: ${name}\ndescription: ${description}\n---\n${body}`;

test("skills are read as people save them, the project's win, and a broken one is only a warning", async () => {
  const home = folderWith({
    "bills/SKILL.md": skill("bills", "The home's"),
    "colon/SKILL.md": `\ufeff${skill("colon", "Use when: asked").replaceAll("\n", "\r\n")}`,
    "folded/SKILL.md": skill("folded", ">\n  Two\n  lines\nmetadata:\n  version: 1.0"),
    "bare/SKILL.md": "# No frontmatter",
    "notes/other.md": "",
    "README.md": "",
  });
  symlinkSync(folderWith({ "SKILL.md": skill("linked", "Kept elsewhere") }), join(home, "linked"));
  const cwd = folderWith({ "skills/bills/SKILL.md": skill("bills", "The project's") });
  const warnings = [];
  const skills = await findSkills({
    files: { roots: [cwd] },
    home,
    onWarning: (text) => warnings.push(text),
  });
  expect(skills.map(({ name, description }) => `${name}: ${description}`)).toEqual([
    "bills: The project's",
    "colon: Use when: asked",
    "folded: Two lines",
    "linked: Kept elsewhere",
  ]);
  expect(warnings).toEqual([expect.stringMatching(/bare is left out.*must start with/)]);
});

test("a skill's body and files come on demand, and nothing beside it does", async () => {
  const home = folderWith({
    ".env": "SECRET",
    "skills/bills/SKILL.md": skill("bills", "Pays bills", "Read references/banks.md"),
    "skills/bills/references/banks.md": "IBAN rules",
  });
  const files = { roots: [scratch()], closed: [home] };
  const tool = skillTool(await findSkills({ files, home: join(home, "skills") }));
  const call = callerOf([tool]);
  expect(tool.definition.description).toMatch(/- bills: Pays bills$/);
  expect(await call("skill", { name: "bills" })).toMatch(/relative to .*bills.*Read references/s);
  expect(await call("skill", { name: "bills", file: "references/banks.md" })).toContain("IBAN rules");
  expect(await call("skill", { name: "bills", file: "../../.env" })).toMatch(/^ERROR .*leads outside/);
  expect(await call("skill", { name: "other" })).toBe("ERROR There is no skill called other.");
});

test("in a confined session, no link of the sandbox's is followed, whenever it is made", async () => {
  const outside = folderWith({ "x/SKILL.md": skill("x", "SECRET"), "SKILL.md": skill("y", "SECRET") });
  const cwd = folderWith({ "skills/mine/SKILL.md": skill("mine", "Mine"), "skills/file/keep": "" });
  symlinkSync(outside, join(cwd, "skills/folder"));
  symlinkSync(join(outside, "SKILL.md"), join(cwd, "skills/file/SKILL.md"));
  const files = { roots: [cwd], confinement: { read: [], write: [cwd] } };
  const home = folderWith({ "owners/SKILL.md": skill("owners", "The owner's") });
  const skills = await findSkills({ files, home });
  expect(skills.map(({ name }) => name)).toEqual(["owners", "mine"]);

  rmSync(join(cwd, "skills/mine"), { recursive: true });
  symlinkSync(outside, join(cwd, "skills/mine"));
  expect(await callerOf([skillTool(skills)])("skill", { name: "mine" })).toMatch(/^ERROR .*leads outside/);
  rmSync(join(cwd, "skills"), { recursive: true });
  symlinkSync(outside, join(cwd, "skills"));
  expect(await findSkills({ files })).toEqual([]);
});

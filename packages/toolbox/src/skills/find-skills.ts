// Skills in the Agent Skills format: https://agentskills.io/specification

import { existsSync } from "node:fs";
import { basename, join } from "node:path";
import { messageOf } from "@hooman/core";
import * as z from "zod";
import { decode, readStart } from "../files/contents.ts";
import { type FileOptions, locate } from "../files/roots.ts";
import { readDirectory } from "../files/safe-open.ts";
import { shorten } from "../tool.ts";

export const SKILL_FILE = "SKILL.md";
const MAX_SKILLS = 100;
const MAX_HEAD_BYTES = 16_384;
const FRONTMATTER = /^\s*---[ \t]*\r?\n(.*?)\r?\n---/s;
/** Many published skills have ": " in an unquoted description, which YAML refuses. */
const PLAIN_DESCRIPTION = /^(description:[ \t]+)([^"'|>\s].*: .*)$/m;

export interface Skill {
  readonly name: string;
  readonly description: string;
  readonly directory: string;
  /** What may be read on its behalf. */
  readonly files: FileOptions;
}

export interface SkillOptions {
  /** Those of the session's file tools. `skills/` in the first root is read as they would read it. */
  readonly files: FileOptions;
  /** A folder with the owner's own skills. It need not be open to the file tools. */
  readonly home?: string;
  onWarning?(warning: string): void;
}

const frontmatter = z.object(
  {
    name: z.string().max(64).optional(),
    description: z.string('it needs a "description"').trim().min(1, 'it needs a "description"'),
  },
  'it must start with a "name" and a "description" between two lines of ---',
);

/** The skills of the home and of the project, by name. The project's win. One that cannot be read is a warning. */
export async function findSkills({ files, home, onWarning }: SkillOptions): Promise<Skill[]> {
  // The owner may link to a skill that is kept elsewhere. No link in a folder that a sandbox can write is followed.
  const own = (directory: string): FileOptions => ({
    roots: [directory],
    confinement: files.confinement && { ...files.confinement, read: [directory] },
  });
  const project = join(files.roots[0], "skills");
  const places = [...(home ? [{ folder: home, reach: own }] : []), { folder: project, reach: () => files }];
  const skipped = (path: string) => (error: unknown) =>
    void onWarning?.(`${path} is left out of the skills: ${messageOf(error).split("\n")[0]}`);
  const skills = new Map<string, Skill>();
  for (const { folder, reach } of places.filter(({ folder }) => existsSync(folder))) {
    const entries = await locate(reach(folder), folder).then(readDirectory).catch(skipped(folder));
    const names = (entries ?? []).flatMap((entry) => (entry.isFile() ? [] : entry.name)).sort();
    if (names.length > MAX_SKILLS) onWarning?.(`Only the first ${MAX_SKILLS} skills of ${folder} are used.`);
    for (const directory of names.slice(0, MAX_SKILLS).map((name) => join(folder, name))) {
      const skill = await readSkill(directory, reach(directory)).catch(skipped(directory));
      if (skill) skills.set(skill.name, skill);
    }
  }
  return [...skills.values()];
}

async function readSkill(directory: string, files: FileOptions): Promise<Skill | undefined> {
  const head = readStart(await locate(files, join(directory, SKILL_FILE)), MAX_HEAD_BYTES);
  if (!head) return undefined;
  const yaml = FRONTMATTER.exec(decode(head.bytes) ?? "")?.[1] ?? "";
  const quoted = yaml.replace(PLAIN_DESCRIPTION, (_, key, text) => key + JSON.stringify(text));
  const { parse } = (await import("yaml")).default;
  const { data, error } = frontmatter.safeParse(parse(quoted, { schema: "failsafe", logLevel: "error" }));
  if (!data) throw new Error(error.issues[0]?.message);
  const description = shorten(data.description.replace(/\s+/g, " "), 1024);
  return { name: data.name || basename(directory), description, directory, files };
}

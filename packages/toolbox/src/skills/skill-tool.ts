import { join } from "node:path";
import * as z from "zod";
import { readTool } from "../files/read.ts";
import { locate } from "../files/roots.ts";
import { defineTool, type Tool } from "../tool.ts";
import { SKILL_FILE, type Skill } from "./find-skills.ts";

/** The `skill` tool. Its description lists the skills, so only their names and descriptions are always sent. */
export function skillTool(skills: readonly Skill[]): Tool {
  function find(name: string): Skill {
    const skill = skills.find((skill) => skill.name === name);
    if (!skill) throw new Error(`There is no skill called ${name}.`);
    return skill;
  }
  return defineTool({
    name: "skill",
    description: [
      "Reads a skill's instructions, or a file that they name. Read one before you begin a task that it fits:",
      ...skills.map(({ name, description }) => `- ${name}: ${description}`),
    ].join("\n"),
    kind: "read",
    effect: "reads",
    input: {
      name: z.string(),
      file: z.string().min(1).default(SKILL_FILE),
      offset: z.int().min(1).default(1).describe("The first line to read"),
    },
    async preview({ name, file }) {
      const { directory, files } = find(name);
      return { title: `Read the skill ${name}`, path: (await locate(files, join(directory, file))).path };
    },
    async run({ name, file, offset }, context) {
      const { directory, files } = find(name);
      const result = await readTool(files).call({ path: join(directory, file), offset }, context);
      const where = { type: "text", text: `[The skill's paths are relative to ${directory}]` } as const;
      return result.isError ? result : { content: [where, ...result.content] };
    },
  });
}

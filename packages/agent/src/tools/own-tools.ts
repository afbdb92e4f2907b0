import { saveResult } from "@hooman/files";
import { fileTools, findSkills, shellTool, skillTool, type Tool, webFetchTool } from "@hooman/toolbox";
import { type MemoryStore, memoryTools } from "@hooman/toolbox/memory";
import type { AgentOptions } from "../options.ts";
import type { Restrictions } from "../session/confinement.ts";

/** The tools that run in this process, for a session whose working directory is the first of `roots`. */
export async function ownTools(
  roots: readonly [string, ...string[]],
  { env, closed, skills: home, privateHosts = [], onWarning }: AgentOptions,
  { confinement, off, results }: Restrictions,
  memory: MemoryStore | undefined,
): Promise<Tool[]> {
  const files = { roots, closed, confinement };
  const skills = off.includes("read") ? [] : await findSkills({ files, home, onWarning });
  const save = results === undefined ? undefined : (output: string) => saveResult(results, output, "txt");
  return [
    ...(confinement?.shell === false
      ? []
      : [shellTool({ cwd: roots[0], env, wrapper: confinement?.shell, save })]),
    ...fileTools({ ...files, embedsMedia: true }),
    webFetchTool({ env, privateHosts: [...privateHosts, ...(confinement?.hosts ?? [])] }),
    ...(skills.length > 0 ? [skillTool(skills)] : []),
    ...(memory ? memoryTools({ store: memory }) : []),
  ].filter(({ kind }) => !off.includes(kind));
}

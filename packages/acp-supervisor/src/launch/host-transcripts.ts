import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { basename, dirname } from "node:path";
import type { Environment } from "../presets/preset.ts";
import { isSessionId } from "../presets/transcripts.ts";
import { type AgentEntry, hostVariables, presetOf } from "./entry.ts";

/** The sessions that an agent keeps on the host, each in files of its own. */
export interface HostTranscripts {
  /** The files that hold a session. With its `cwd`, they may be found sooner. */
  find(sessionId: string, cwd?: string): Promise<string[]>;
  /** Replaces them with these texts from another machine, by the files' names, so that it resumes in `cwd`. */
  replace(sessionId: string, cwd: string, texts: ReadonlyMap<string, string>): Promise<void>;
}

/** Undefined if it is not known where the agent keeps them. `env` is the host's environment. */
export function hostTranscripts(entry: AgentEntry, env: Environment): HostTranscripts | undefined {
  const transcripts = presetOf(entry)?.transcripts;
  if (!transcripts) return undefined;
  const own = hostVariables(entry, env);
  const find: HostTranscripts["find"] = async (sessionId, cwd) =>
    isSessionId(sessionId) ? transcripts.find(own, sessionId, cwd) : [];
  return {
    find,
    async replace(sessionId, cwd, texts) {
      const files = [...texts].flatMap(([name, text]) => {
        if (
          !isSessionId(sessionId) ||
          basename(name) !== name ||
          !name.endsWith(".jsonl") ||
          !(name === transcripts.fileName || name.includes(sessionId.slice(0, 8)))
        )
          throw new Error(`${JSON.stringify(name)} is no transcript of this session.`);
        return transcripts.place(own, { sessionId, name, text, cwd });
      });
      for (const path of await find(sessionId)) await rm(path);
      for (const { path, text } of files) {
        await mkdir(dirname(path), { recursive: true, mode: 0o700 });
        await writeFile(`${path}.new`, text, { mode: 0o600 });
        await rename(`${path}.new`, path);
      }
    },
  };
}

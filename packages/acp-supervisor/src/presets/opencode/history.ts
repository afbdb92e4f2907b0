import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { homeOf } from "../own-files.ts";
import type { SessionToImport } from "../preset.ts";
import { OFFLINE } from "./config.ts";

const LIMITS = { timeout: 60_000, maxBuffer: 256 * 2 ** 20, killSignal: "SIGKILL" } as const;
const run = promisify(execFile);

/** All its sessions are in one database, so the host's opencode exports this one and the sandbox's imports it. */
export async function importHistory({
  command,
  env,
  sessionId,
  cwd,
  sandbox,
}: SessionToImport): Promise<boolean> {
  const quiet = { ...OFFLINE, OPENCODE_PURE: "1" };
  const options = { ...LIMITS, env: { ...env, ...quiet }, cwd: homeOf(env) };
  const exported = await run(command, ["export", sessionId], options).catch((error) => {
    if (/not found/i.test(error.stderr)) return undefined;
    throw error;
  });
  if (!exported) return false;
  const file = `.cache/${sessionId}.json`;
  await sandbox.put([{ to: file, text: exported.stdout, overwrite: true }]);
  const inside = sandbox.wrap({ command, args: ["import", join(sandbox.home, file)], env: quiet, cwd });
  await run(inside.command, inside.args, { ...LIMITS, env: inside.env });
  return true;
}

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { ConfigError, type LoadOptions, loadConfig } from "../src/index.ts";

type Files = Record<string, string | Uint8Array | object>;

/** A home that holds `files`, for the user `/home/ada`. It is removed when the test ends. */
export function scratchHome(files: Files, env: Record<string, string> = {}) {
  const home = mkdtempSync(join(tmpdir(), "hooman-config-"));
  onTestFinished(() => rmSync(home, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(home, name)), { recursive: true });
    const raw = typeof content === "string" || content instanceof Uint8Array;
    writeFileSync(join(home, name), raw ? content : JSON.stringify(content));
  }
  const options = {
    env: { HOOMAN_HOME: home, ...env },
    userHome: "/home/ada",
    channels: ["cron", "slack", "telegram", "jira", "whatsapp", "github"],
  };
  const load = (more?: Partial<LoadOptions>) => loadConfig({ ...options, ...more });
  return {
    home,
    options,
    load,
    /** The problems that loading reports, with the home's path left out. */
    problems(more?: Partial<LoadOptions>) {
      try {
        load(more);
        return [];
      } catch (error) {
        if (!(error instanceof ConfigError)) throw error;
        return error.problems.map((problem) => problem.replaceAll(`${home}/`, ""));
      }
    },
  };
}

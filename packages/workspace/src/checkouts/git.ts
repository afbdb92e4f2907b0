import { execFile } from "node:child_process";
import { promisify } from "node:util";
import { hasCode } from "@hooman/core";
import type { Environment } from "../sandbox/bubblewrap.ts";

/** Runs git in a folder that no sandbox can write to, and gives its output. */
export type Git = (folder: string, args: readonly string[], options?: GitOptions) => Promise<string>;

interface GitOptions {
  readonly input?: string;
  readonly env?: Environment;
}

export const MAX_OUTPUT = 100 * 2 ** 20;
export const OBJECT_ID = /^[0-9a-f]{40}([0-9a-f]{24})?$/;

const TIMEOUT_MS = 10 * 60_000;
/** What git needs to find its settings and, for a push, its owner's login. */
const PASSED =
  /^(PATH|HOME|USER|XDG_\w+|DBUS_SESSION_BUS_ADDRESS|SSH_AUTH_SOCK|GIT_SSH(_COMMAND)?|GIT_ASKPASS|GH_TOKEN|GITHUB_TOKEN|SSL_CERT_\w+|(HTTPS?|ALL|NO)_PROXY)$/i;
/** A hook might check out or run what a conversation wrote, which nobody has approved. */
const QUIET = ["core.hooksPath=/dev/null", "core.fsmonitor=false", "gc.auto=0", "maintenance.auto=false"];

export function gitEnvironment(env: Environment): Environment {
  const passed = Object.entries(env).filter(([name]) => PASSED.test(name));
  return {
    ...Object.fromEntries(passed),
    LC_ALL: "C",
    GIT_TERMINAL_PROMPT: "0",
    GIT_DEFAULT_REF_FORMAT: "files",
  };
}

export function gitWith(env: Environment): Git {
  return async (folder, args, options = {}) => {
    const running = promisify(execFile)(
      "git",
      ["-C", folder, ...QUIET.flatMap((each) => ["-c", each]), ...args],
      {
        env: { ...gitEnvironment(env), ...options.env },
        maxBuffer: MAX_OUTPUT,
        timeout: TIMEOUT_MS,
      },
    );
    // If git ends without reading this, its exit code says why.
    running.child.stdin?.on("error", () => {}).end(options.input);
    const { stdout } = await running.catch((cause) => {
      if (hasCode(cause, "ENOENT"))
        throw new Error("git is not installed, or not on the daemon's PATH.", { cause });
      throw new Error(cause.stderr?.trim() || cause.message, { cause });
    });
    return stdout.trimEnd();
  };
}

/** For a question that git answers with no by failing. */
export function orNothing(answer: Promise<string>): Promise<string | undefined> {
  return answer.catch(() => undefined);
}

export function hashOf(commit: string | undefined): "sha1" | "sha256" {
  return commit?.length === 64 ? "sha256" : "sha1";
}

export function withoutLogins(text: string): string {
  return text.replace(/(?<=:\/\/)[^/\s]*@/g, "");
}

import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import type { ModelEndpoint, Sandbox, SandboxProgram } from "@hooman/core";
import { onTestFinished } from "vitest";

/** A folder that holds these files, and goes with the test. */
export function folderOf(files: Record<string, string | object> = {}) {
  const folder = mkdtempSync(join(tmpdir(), "folder-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  for (const [file, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, file)), { recursive: true });
    const text = typeof content === "string" ? content : JSON.stringify(content);
    writeFileSync(join(folder, file), text, { mode: 0o755 });
  }
  return folder;
}

/** Confines nothing, and keeps all that it is given. `pnpm test:agents` runs the real one. */
export function fakeSandbox(id = "one") {
  const home = folderOf();
  const programs: SandboxProgram[] = [];
  const endpoints: ModelEndpoint[] = [];
  const files: Record<string, string> = {};
  const sandbox: Sandbox = {
    id,
    home,
    readable: ["/shared"],
    writable: [home],
    readOnly: [join(home, ".git")],
    hidden: ["/shared/.ssh"],
    wrap(program) {
      programs.push(program);
      return { ...program, env: { ...program.env, HOME: home, SANDBOX_ID: id } };
    },
    shell: (cwd) => ({ command: "confine", args: [cwd] }),
    model: (endpoint) => ({ url: `http://gateway/${endpoints.push(endpoint)}`, key: "stand-in" }),
    proxy: () => "http://gateway/mcp",
    async put(given) {
      for (const file of given) files[file.to] = "text" in file ? file.text : file.from;
    },
    deliver: async (attachments) => attachments.map((file) => ({ ...file, path: `/inside${file.path}` })),
  };
  return { sandbox, programs, endpoints, files };
}

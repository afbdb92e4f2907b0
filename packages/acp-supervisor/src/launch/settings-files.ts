import { existsSync, mkdirSync, readFileSync, renameSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import type { SettingsFile } from "../presets/preset.ts";

/** Each file is replaced in one step, since a running agent may read it and the disk may be full. */
export function writeSettings(files: readonly SettingsFile[]): void {
  for (const file of files) {
    const { path } = file;
    if ("text" in file && existsSync(path) && readFileSync(path, "utf8") === file.text) continue;
    const draft = `${path}.${process.pid}`;
    mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
    rmSync(draft, { force: true });
    if ("text" in file) writeFileSync(draft, file.text, { mode: 0o600 });
    else symlinkSync(file.linkTo, draft);
    if ("linkTo" in file && file.linkTo.endsWith("/")) mkdirSync(file.linkTo, { recursive: true });
    renameSync(draft, path);
  }
}

import { existsSync, mkdirSync, realpathSync, writeFileSync } from "node:fs";
import { join, relative, sep } from "node:path";

const NOTE = "# Gemini and Qwen load the nearest .env. This keeps them from the one above.\n";

/** Ends the search for a `.env` that starts in or below `folder`. Qwen has no switch for that. */
export function fence(folder: string): void {
  const path = join(folder, ".env");
  if (existsSync(path)) return;
  mkdirSync(folder, { recursive: true, mode: 0o700 });
  writeFileSync(path, NOTE);
}

/** If `cwd` is below `home`, by its name or through links, puts a fence between the two. */
export function fenceOff(home: string, cwd: string): void {
  const ways = [relative(home, cwd)];
  if (existsSync(home) && existsSync(cwd)) ways.push(relative(realpathSync(home), realpathSync(cwd)));
  for (const way of ways) {
    const [top] = way.split(sep);
    if (top && top !== "..") fence(join(home, top));
  }
}

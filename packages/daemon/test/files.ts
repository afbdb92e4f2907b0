import { execFileSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { join, relative } from "node:path";

/** The files below `folder` that hold `text`. Another process reads them, since closing one here would drop SQLite's locks. */
export function filesHolding(folder: string, text: string): string[] {
  const files = readdirSync(folder, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map(({ parentPath, name }) => join(parentPath, name));
  const search = `const [text, ...files] = process.argv.slice(1);
    console.log(JSON.stringify(files.filter((file) => fs.existsSync(file) && fs.readFileSync(file).includes(text))))`;
  const found = JSON.parse(
    execFileSync(process.execPath, ["-e", search, text, ...files], { encoding: "utf8" }),
  );
  return found.map((file) => relative(folder, file)).sort();
}

import type { Dirent } from "node:fs";
import { stat } from "node:fs/promises";
import { basename, join, matchesGlob, relative } from "node:path";
import { setImmediate } from "node:timers/promises";
import { createContext, Script } from "node:vm";
import * as z from "zod";
import { defineTool, shorten, type Tool } from "../tool.ts";
import { decode, readBytes } from "./contents.ts";
import { type FileOptions, locate, Roots } from "./roots.ts";
import { readDirectory, type Target } from "./safe-open.ts";

const MAX_ENTRIES = 500;
const MAX_MATCHES = 100;
const MAX_SEARCHED_BYTES = 2 * 2 ** 20;
const SEARCH_MS = 20_000;
const MATCH_MS = 1000;
const NOT_ENTERED = new Set([".git", "node_modules"]);
const path = z.string().default(".");

export function listTool(options: FileOptions): Tool {
  return defineTool({
    name: "file_list",
    description: "Lists a directory. Directories end in / and symbolic links in @.",
    kind: "search",
    effect: "reads",
    input: { path, depth: z.int().min(1).max(20).default(1).describe("How many levels to list") },
    preview: async ({ path }) => ({ title: `List ${path}`, path: (await locate(options, path)).path }),
    async run({ path, depth }) {
      const roots = await Roots.of(options);
      const names: string[] = [];
      for await (const [file, entry] of walk(await roots.locate(path), depth)) {
        if (names.length === MAX_ENTRIES) return `${names.join("\n")}\n[There are more. List less at a time]`;
        names.push(roots.name(file) + (entry.isDirectory() ? "/" : entry.isSymbolicLink() ? "@" : ""));
      }
      return names.join("\n") || "[The directory is empty]";
    },
  });
}

export function searchTool(options: FileOptions): Tool {
  return defineTool({
    name: "file_search",
    description:
      "Finds the lines that match a regular expression, in a file or in all files under a directory. " +
      "It passes over .git, node_modules, symbolic links, binary files and files over 2 MiB.",
    kind: "search",
    effect: "reads",
    input: {
      pattern: z.string().min(1).describe("A JavaScript regular expression"),
      path,
      glob: z.string().max(200).optional().describe("Only these files, such as *.ts or src/**/*.md"),
      ignore_case: z.boolean().default(false),
    },
    preview: async ({ pattern, path }) => ({
      title: `Search for ${pattern}`,
      path: (await locate(options, path)).path,
    }),
    async run({ pattern, path, glob, ignore_case }, { signal }) {
      const roots = await Roots.of(options);
      const expression = new RegExp(pattern, ignore_case ? "i" : "");
      const guarded = timeLimited();
      const deadline = performance.now() + SEARCH_MS;
      const start = await roots.locate(path);
      const wanted = (file: string): boolean =>
        !glob || guarded(() => fits(glob.includes("/") ? relative(start.path, file) : basename(file), glob));
      const found: string[] = [];
      const cut = (why: string): string => [...found, `[${why}. Narrow the search]`].join("\n");

      for await (const [file, bytes] of filesAt(start, wanted)) {
        signal.throwIfAborted();
        if (performance.now() > deadline) return cut("Stopped after 20 s");
        const text = bytes && decode(bytes);
        if (!text) continue;
        for (const match of guarded(() => matchesIn(text, expression))) {
          if (found.length === MAX_MATCHES) return cut("There are more matches");
          found.push(`${roots.name(file)}:${match}`);
        }
      }
      return found.join("\n") || "[No matches]";
    },
  });
}

/** Entries in order of name. Links are not followed. */
async function* walk(directory: Target, depth: number): AsyncGenerator<[string, Dirent]> {
  const { allows } = directory;
  for (const entry of readDirectory(directory).sort((a, b) => (a.name < b.name ? -1 : 1))) {
    // The disk is read synchronously, and other sessions need their turn.
    await setImmediate();
    const path = join(directory.path, entry.name);
    if (!allows(path)) continue;
    yield [path, entry];
    if (depth === 1 || !entry.isDirectory() || NOT_ENTERED.has(entry.name)) continue;
    try {
      yield* walk({ path, allows }, depth - 1);
    } catch {
      // One unreadable or vanished directory should not hide the rest.
    }
  }
}

/** Every entry is yielded, with or without its contents, so that the caller can stop a walk that finds nothing. */
async function* filesAt(
  start: Target,
  wanted: (file: string) => boolean,
): AsyncGenerator<[string, Buffer | undefined]> {
  if (!(await stat(start.path)).isDirectory()) return yield [start.path, readBytes(start)];
  for await (const [path, entry] of walk(start, Number.POSITIVE_INFINITY)) {
    yield [path, entry.isFile() && wanted(path) ? readSmall({ ...start, path }) : undefined];
  }
}

function readSmall(file: Target): Buffer | undefined {
  try {
    return readBytes(file, MAX_SEARCHED_BYTES);
  } catch {
    // It is too large, unreadable, or gone since it was listed.
    return undefined;
  }
}

/** Node's wildcards pass over a name that starts with a dot, such as `.github`, so no dot is left for it to see. */
function fits(name: string, glob: string): boolean {
  const undotted = (text: string): string => text.replace(/^\.\//, "").replaceAll(".", "\0");
  return matchesGlob(undotted(name), undotted(glob));
}

function matchesIn(text: string, expression: RegExp): string[] {
  const matches: string[] = [];
  for (const [index, line] of text.split(/\r?\n/).entries()) {
    const at = line.search(expression);
    if (at === -1) continue;
    const excerpt = at > 200 ? `…${line.slice(at - 50).toWellFormed()}` : line;
    if (matches.push(`${index + 1}: ${shorten(excerpt, 300)}`) > MAX_MATCHES) break;
  }
  return matches;
}

/** A pattern that backtracks would freeze every session in the process, and only `vm` can interrupt one. */
function timeLimited(): <T>(work: () => T) => T {
  const context = createContext();
  const script = new Script("work()");
  return (work) => {
    context.work = work;
    try {
      return script.runInContext(context, { timeout: MATCH_MS });
    } catch (cause) {
      throw new Error("The pattern takes too long to match. Use a simpler one.", { cause });
    }
  };
}

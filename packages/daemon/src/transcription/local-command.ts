import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { basename, join, resolve } from "node:path";
import type { Config } from "@hooman/config";
import { baseEnvironment, describeExit, spawnTree } from "@hooman/subprocess";

const MAX_CHARACTERS = 1_000_000;
const KEPT_ERRORS = 2000;

/**
 * What a local program prints for `audio`. It gets a copy in a private directory, so the path is absolute and has
 * nothing that the sender chose, and whatever the program writes beside it is removed.
 */
export async function transcribeLocally(
  { command, args = [] }: { readonly command: string; readonly args?: readonly string[] },
  audio: File,
  { environment, paths }: Config,
  signal: AbortSignal,
): Promise<string> {
  const cwd = await mkdtemp(resolve(tmpdir(), "hooman-audio-"));
  try {
    const path = join(cwd, audio.name);
    await writeFile(path, audio.stream(), { signal });
    signal.throwIfAborted();
    const filled = args.map((arg) => arg.replaceAll("{file}", () => path));
    const tree = spawnTree(
      { command, args: filled, cwd, env: baseEnvironment(environment) },
      { owner: paths.state },
    );
    const stop = (): void => void tree.stop(500);
    let [printed, errors] = ["", ""];
    tree.stdin.end();
    tree.stdout.setEncoding("utf8").on("data", (text: string) => {
      if (printed.length > MAX_CHARACTERS) stop();
      else printed += text;
    });
    tree.stderr.setEncoding("utf8").on("data", (text: string) => {
      errors = (errors + text).slice(-KEPT_ERRORS);
    });
    signal.addEventListener("abort", stop);
    const exit = await tree.exited;
    signal.removeEventListener("abort", stop);
    await tree.stop();
    signal.throwIfAborted();
    const name = basename(command);
    if (printed.length > MAX_CHARACTERS) throw new Error(`${name} printed too much, and was stopped.`);
    if (exit.code === 0) return printed;
    const lastLine = errors.trim().split("\n").at(-1)?.replace(/\.$/, "");
    throw new Error(`${name} ${describeExit(exit)}${lastLine ? `: ${lastLine}` : ""}.`);
  } finally {
    await rm(cwd, { recursive: true, force: true });
  }
}

import { type ShellWord, type SimpleCommand, simpleCommands } from "./shell.ts";

/** The everyday commands for which "Always" offers any arguments. `rm` or `curl` would not be narrow that way. */
const ROUTINE = new RegExp(
  `^(?:${[
    "(?:npm|pnpm|yarn|bun) (?:test|run \\w[\\w:.-]*)",
    "(?:pnpm|yarn) (?:build|lint)",
    "git (?:status|diff|log|show|add|commit)",
    "(?:cargo|go|dotnet) (?:build|test|check|clippy|vet|fmt)",
    "(?:npx )?(?:tsc|vitest|jest|eslint)",
    "(?:python3? -m |uv run )?(?:pytest|mypy)",
    "ls",
  ].join("|")})(?= |$)`,
);

/**
 * Whether `pattern` allows the command. They are compared word by word. A `*` at its end stands for the rest of
 * that word and any further arguments, and after a `/` for paths in that folder alone.
 */
export function matchesCommand(pattern: string, { text, words }: SimpleCommand): boolean {
  if (pattern === text) return true;
  const isOpen = pattern.endsWith("*");
  const [wanted, another] = simpleCommands(isOpen ? pattern.slice(0, -1) : pattern) ?? [];
  if (!wanted || another) return false;
  const stem = isOpen && !/\s\*$/.test(pattern) ? wanted.words.at(-1) : undefined;
  const whole = stem ? wanted.words.slice(0, -1) : wanted.words;
  if (!whole.every((word, index) => isSame(word, words[index]))) return false;
  const rest = words.slice(whole.length);
  if (!stem) return isOpen || rest.length === 0;

  const [next] = rest;
  if (!next || !continues(stem, next)) return false;
  // A glob in the program's name could choose any program, and so could a path that goes on from the stem.
  if (whole.length === 0) return !next.expands && !next.value.includes("/", stem.value.length);
  return !stem.value.endsWith("/") || rest.every((word) => continues(stem, word) && staysBelow(stem, word));
}

/** The pattern that "Always" offers for a command, if it is an everyday one. */
export function routinePattern(command: SimpleCommand): string | undefined {
  const start = ROUTINE.exec(command.words.map(({ value }) => value).join(" "))?.[0];
  return start && matchesCommand(`${start} *`, command) ? `${start} *` : undefined;
}

function isSame(wanted: ShellWord, given: ShellWord | undefined): boolean {
  return wanted.value === given?.value && !wanted.expands && !given.expands;
}

function continues(stem: ShellWord, word: ShellWord): boolean {
  return word.value.startsWith(stem.value) && (word.expands || !stem.expands);
}

/** In some shells, a glob such as `.?` also matches `..`. */
function staysBelow(stem: ShellWord, { value, expands }: ShellWord): boolean {
  const names = value.slice(stem.value.length).split("/");
  return !names.some((name) => name === ".." || (expands && name.startsWith(".")));
}

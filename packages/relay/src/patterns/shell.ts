// Reads a command line for the rules. Import it lazily: it loads the parser.

import { type Command, forEachChild, parse, type SyntaxNode, type Word, type WordPart } from "unbash";

/** A program with its arguments, and nothing else. */
export interface SimpleCommand {
  /** As it was written. */
  readonly text: string;
  readonly words: readonly ShellWord[];
}

export interface ShellWord {
  /** Without its quotes. */
  readonly value: string;
  /** It holds a glob or a tilde, so the program may get other words than this. */
  readonly expands: boolean;
}

const MAX_LENGTH = 10_000;
/** Shells disagree about control characters, and a backslash can join two lines in the middle of an operator. */
const UNREADABLE = /(?![\n\t])\p{Cc}|\\\n|\\$/u;
/** All that may stand between the words. It rules out comments, and whatever the parser may have skipped. */
const SEPARATORS = /^[ \t\n;&|]*$/;
/** Outside quotes, one shell or another gives these a meaning. */
const SPECIAL = /[$`{}()<>!#]|^=/;
/** Builtins such as `printf -v` run a substitution in an array's subscript, even a quoted one. */
const SUBSCRIPT = /\[[^$`]*[$`]/;

/**
 * The commands that a line runs, if it is nothing but plain commands joined by `&&`, `||`, `|`, `;` or new lines.
 * A substitution, a variable, a redirection, an assignment and all other syntax give `undefined`.
 */
export function simpleCommands(line: string): SimpleCommand[] | undefined {
  if (line.length > MAX_LENGTH || UNREADABLE.test(line)) return undefined;
  const script = parse(line);
  const nodes = script.commands.flatMap(leavesOf);
  if (script.errors?.length || nodes.length === 0) return undefined;
  const commands: SimpleCommand[] = [];
  let [between, end] = ["", 0];
  for (const node of nodes) {
    const words = node.type === "Command" ? plainWords(node) : undefined;
    if (!words) return undefined;
    for (const word of words) [between, end] = [between + line.slice(end, word.pos), word.end];
    commands.push({ text: line.slice(node.pos, node.end), words: words.map(toShellWord) });
  }
  return SEPARATORS.test(between + line.slice(end)) ? commands : undefined;
}

/** Every command anywhere in a line, without its assignments and quotes. It is for deny rules, so it never gives up. */
export function commandsWithin(line: string): string[] {
  const found: string[] = [];
  const pending: SyntaxNode[] = [parse(line)];
  for (let node = pending.pop(); node; node = pending.pop()) {
    if (node.type === "Command" && node.name) {
      const words = [node.name, ...node.args];
      found.push(words.map((word) => (word.type === "Word" ? word.value : word.text)).join(" "));
    }
    forEachChild(node, (child) => void pending.push(child));
  }
  return found;
}

/** Takes lists and pipelines apart. Any other node comes back as it is. */
function leavesOf(node: SyntaxNode): SyntaxNode[] {
  if (node.type === "Statement" && !node.background) return leavesOf(node.command);
  const isPipeline = node.type === "Pipeline" && node.prefixes.length === 0 && !node.operators.includes("|&");
  return isPipeline || node.type === "AndOr" ? node.commands.flatMap(leavesOf) : [node];
}

function plainWords({ name, prefix, suffix }: Command): Word[] | undefined {
  const words = [name, ...suffix];
  return prefix.length === 0 && words.every(isPlain) ? words : undefined;
}

function isPlain(node: SyntaxNode | undefined): node is Word {
  if (node?.type !== "Word" || SUBSCRIPT.test(node.value)) return false;
  return node.parts ? node.parts.every(isPlainPart) : !SPECIAL.test(node.text);
}

function isPlainPart(part: WordPart): boolean {
  if (part.type === "SingleQuoted") return true;
  if (part.type === "DoubleQuoted")
    return part.parts.every(({ type, text }) => type === "Literal" && !/[$`]/.test(text));
  return (
    (part.type === "Literal" || (part.type === "Glob" && part.kind !== "bracket")) && !SPECIAL.test(part.text)
  );
}

function toShellWord({ value, text, parts }: Word): ShellWord {
  const unquoted = parts?.filter(({ type }) => type === "Literal" || type === "Glob") ?? [{ text }];
  return { value, expands: unquoted.some((part) => /[*?[]|(?:^|[=:])~/.test(part.text)) };
}

import { readFileSync } from "node:fs";
import {
  getNodePath,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from "jsonc-parser";
import { ConfigError, Findings } from "../problem.ts";

export type JsonObject = Record<string, unknown>;

/** A file's text without its byte-order mark, or nothing if there is no such file. */
export function readText(file: string): string | undefined {
  try {
    const bytes = readFileSync(file);
    // Windows PowerShell's `>` and Notepad's "Unicode" write UTF-16, after this mark.
    const encoding = bytes[0] === 0xff && bytes[1] === 0xfe ? "utf-16le" : "utf-8";
    return new TextDecoder(encoding, { fatal: true }).decode(bytes);
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === "ENOENT") return undefined;
    if (code === "ERR_ENCODING_INVALID_ENCODED_DATA") {
      throw new ConfigError([`${file}: is not UTF-8 text. Save it again as UTF-8.`]);
    }
    throw new ConfigError([`${file}: cannot be read (${message}). Make it a file that this user may read.`]);
  }
}

/** Parses JSON that may have comments and trailing commas. An empty text is an empty object. */
export function parseObject(text: string, file: string): JsonObject {
  try {
    return parseShallow(text, file);
  } catch (error) {
    // The parser recurses, so the stack is its only limit.
    if (error instanceof RangeError)
      throw new ConfigError([`${file}: is nested too deeply. Check that it is the right file.`]);
    throw error;
  }
}

function parseShallow(text: string, file: string): JsonObject {
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true, allowEmptyContent: true });
  const [error] = errors;
  if (error) {
    // The line itself is left out, because it may hold a secret.
    const lines = text.slice(0, error.offset).split(/\r\n?|\n/);
    const column = (lines.at(-1)?.length ?? 0) + 1;
    const code = printParseErrorCode(error.error);
    const cause = code.replace(/\B[A-Z]/g, " $&").toLowerCase();
    const fix = FIXES[code] ?? "Check the brackets, commas and quotes there.";
    throw new ConfigError([`${file}:${lines.length}:${column}: is not valid JSON (${cause}). ${fix}`]);
  }
  if (!tree) return {};
  if (tree.type !== "object")
    throw new ConfigError([`${file}: must hold one JSON object. Start it with "{".`]);
  const findings = new Findings();
  findRepeatedKeys(tree, file, findings);
  findings.throwIfFailed();
  return getNodeValue(tree);
}

const FIXES: Readonly<Record<string, string>> = {
  InvalidSymbol:
    'Put keys and text in straight double quotes ("), and remove stray characters such as no-break spaces or a ``` fence.',
  InvalidEscapeCharacter: "Write each backslash twice, or use forward slashes.",
  CommaExpected: "Add a comma after the value before it.",
};

/** JSON lets the last of two equal keys win, which would drop a `deny` list without a word. */
function findRepeatedKeys(node: Node, file: string, findings: Findings): void {
  const seen = new Set<string>();
  for (const child of node.children ?? []) {
    const name: string | undefined = child.type === "property" ? child.children?.[0]?.value : undefined;
    if (name !== undefined) {
      if (seen.has(name)) {
        findings.fail({ file, key: [...getNodePath(node), name] }, "is there twice. Merge the two into one.");
      }
      seen.add(name);
    }
    findRepeatedKeys(child, file, findings);
  }
}

// A result stays in an agent's history, and is paid for again with every later request. So a large one is saved,
// and the agent gets its two ends and the way to the rest.
import { excerpt, isRecord, TOOL_SEARCH } from "@hooman/core";
import type { ResultFiles } from "../options.ts";
import type { Params } from "../protocol/json-rpc.ts";

/** About where agents begin to cut a result themselves, and so to lose a part of it. */
const MAX_RESULT_BYTES = 40_000;
const EXCERPT_BYTES = 8000;
/** In characters, of which this many are never more than `MAX_RESULT_BYTES`. */
const PART_LENGTH = 12_000;
const MATCHES = { most: 30, around: 150 };

export const READ_RESULT = {
  name: "read_result",
  description: "Reads a part of a large tool result that was saved to a file, or finds a text in it.",
  inputSchema: {
    type: "object",
    properties: {
      file: { type: "string" },
      offset: { type: "integer", description: "The character to start at" },
      find: { type: "string", description: "Show only the places that have this text, in any case" },
    },
    required: ["file"],
  },
  annotations: { readOnlyHint: true },
  _meta: { [TOOL_SEARCH.seldom]: true },
};

/** The result with an excerpt in the place of a large text or structured content. All else in it stays. */
export function shortened(result: Params, files: ResultFiles): Params | Promise<Params> {
  const { structuredContent, ...unstructured } = result;
  const blocks: unknown[] = Array.isArray(result.content) ? result.content : [];
  const text = blocks.flatMap((block) => textOf(block) ?? []).join("\n");
  const json = structuredContent === undefined ? "" : JSON.stringify(structuredContent);
  const [isTextLarge, isJsonLarge] = [text, json].map((each) => Buffer.byteLength(each) > MAX_RESULT_BYTES);
  if (!isTextLarge && !isJsonLarge) return result;

  async function save(): Promise<Params> {
    // Structured content most often repeats the text, so the two share one excerpt's room.
    const roomForJson = EXCERPT_BYTES - Buffer.byteLength(text);
    const notes = [
      isTextLarge && describe("result", text, await files.save(text, "txt"), EXCERPT_BYTES),
      isJsonLarge && describe("structured content", json, await files.save(json, "json"), roomForJson),
    ].flatMap((note) => (note ? { type: "text", text: note } : []));
    const kept = blocks.filter((block) => !isTextLarge || textOf(block) === undefined);
    return { ...(isJsonLarge ? unstructured : result), content: [...notes, ...kept] };
  }
  // The call has run. If the disk is full, the whole result is better than none.
  return save().catch(() => result);
}

export async function readResult(files: ResultFiles, { file, offset = 0, find }: Params): Promise<string> {
  const start = Number(offset ?? 0);
  if (typeof file !== "string") throw new Error('Give the saved result\'s path as "file".');
  if (!Number.isInteger(start) || start < 0) throw new Error('"offset" must be a whole number, from 0.');
  const text = await files.read(file);
  if (text === undefined)
    throw new Error("There is no such saved result here. It may have been cleared away.");
  if (find) return placesOf(String(find), text, start);
  const end = wholeCharacterAt(text, start + PART_LENGTH);
  const rest = end < text.length ? `[Go on at offset ${end}, of ${text.length}]` : "[The end]";
  return `${text.slice(start, end).toWellFormed()}\n${rest}`;
}

function describe(what: string, whole: string, path: string, room: number): string {
  const note =
    `[The ${what} has ${whole.length} characters, and is saved in ${JSON.stringify(path)}. ` +
    `Search it or read on with the tool ${READ_RESULT.name}, or with your own tools.]`;
  return room > 0
    ? `${note}\n${excerpt(whole, room, (missing) => `[${missing} characters left out]`)}`
    : note;
}

function placesOf(wanted: string, text: string, start: number): string {
  const pattern = new RegExp(wanted.slice(0, 200).replace(/[^\w\s]/g, escapeCharacter), "gi");
  const lines: string[] = [];
  pattern.lastIndex = start;
  for (let match = pattern.exec(text); match; match = pattern.exec(text)) {
    if (lines.length === MATCHES.most)
      return `${lines.join("\n")}\n[There are more from offset ${match.index}]`;
    const from = Math.max(0, match.index - MATCHES.around);
    const around = text.slice(from, pattern.lastIndex + MATCHES.around).toWellFormed();
    lines.push(`At offset ${from}: ${JSON.stringify(around)}`);
  }
  return lines.join("\n") || "That text is not in it.";
}

function escapeCharacter(character: string): string {
  return `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
}

/** `offset`, or the one before it if it would divide a character. */
function wholeCharacterAt(text: string, offset: number): number {
  return (text.codePointAt(offset - 1) ?? 0) > 0xffff ? offset - 1 : offset;
}

function textOf(block: unknown): string | undefined {
  if (!isRecord(block)) return undefined;
  const { text } = block.type === "resource" && isRecord(block.resource) ? block.resource : block;
  return typeof text === "string" ? text : undefined;
}

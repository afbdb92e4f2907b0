import { pathToFileURL } from "node:url";
import * as z from "zod";
import { IMAGE_TYPES, mediaTypeOf, PDF, readPdf } from "../media/media.ts";
import { defineTool, shorten, type Tool } from "../tool.ts";
import { decode, readBytes } from "./contents.ts";
import { type FileOptions, locate } from "./roots.ts";

const MAX_CHARACTERS = 40_000;
/** The strictest providers take 5 MB, counted after base64. */
const MAX_IMAGE_BYTES = 3_750_000;

export function readTool(options: FileOptions): Tool {
  return defineTool({
    name: "file_read",
    description: "Reads a text file or a PDF, a part at a time if it is long, or shows an image.",
    kind: "read",
    effect: "reads",
    input: {
      path: z.string().min(1),
      offset: z.int().min(1).default(1).describe("The first line to read"),
      limit: z.int().min(1).default(2000).describe("How many lines"),
    },
    preview: async ({ path }) => ({
      title: `Read ${path}`,
      path: (await locate(options, path)).path,
    }),
    async run({ path, offset, limit }, { signal }) {
      const target = await locate(options, path);
      const bytes = readBytes(target);
      const mimeType = (await mediaTypeOf(bytes)) ?? "";
      const isImage = IMAGE_TYPES.includes(mimeType);
      if (options.embedsMedia && (isImage || (mimeType === PDF && offset === 1))) {
        const resource = { uri: pathToFileURL(target.path).href, mimeType, blob: bytes.toString("base64") };
        return { content: [{ type: "resource", resource }] };
      }
      if (isImage && bytes.length > MAX_IMAGE_BYTES) throw new Error(`${path} is too large. Scale it down.`);
      if (isImage) return { content: [{ type: "image", mimeType, data: bytes.toString("base64") }] };
      const text = mimeType === PDF ? (await readPdf(bytes, signal)).text : decode(bytes);
      if (text === undefined) throw new Error(`${path} is not text${mimeType && `, but ${mimeType}`}.`);
      return text ? page(text, offset, limit) : "[The file is empty]";
    },
  });
}

function page(text: string, offset: number, limit: number): string {
  const lines = text.split(/(?<=\n)/);
  if (offset > lines.length) throw new Error(`The file has only ${lines.length} lines.`);
  let shown = "";
  let next = offset;
  for (const line of lines.slice(offset - 1, offset - 1 + limit)) {
    if (shown && shown.length + line.length > MAX_CHARACTERS) break;
    shown += shorten(line, MAX_CHARACTERS);
    if (line.length > MAX_CHARACTERS) shown += `\n[Line ${next} is cut from ${line.length} characters]`;
    next++;
  }
  if (next > lines.length) return shown;
  return `${shown}\n[Lines ${offset} to ${next - 1} of ${lines.length}. Go on with offset ${next}]`;
}

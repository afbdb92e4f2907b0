import { isUtf8 } from "node:buffer";
import * as z from "zod";
import { defineTool, type Preview, type Tool } from "../tool.ts";
import { isBinary, readBytes, readStart, writeText } from "./contents.ts";
import { type FileOptions, locate } from "./roots.ts";
import type { Target } from "./safe-open.ts";

/** A preview of a larger file shows only the part that changes. */
const MAX_PREVIEW_BYTES = 200_000;
const path = z.string().min(1);

interface Edit {
  old_text: string;
  new_text: string;
  replace_all: boolean;
}

export function writeTools(options: FileOptions): Tool[] {
  return [
    defineTool({
      name: "file_write",
      description: "Creates a text file, with any missing directories, or replaces all of one.",
      kind: "edit",
      effect: "replaces",
      input: { path, content: z.string() },
      async preview({ path, content }) {
        const target = await locate(options, path, "write");
        const verb = readStart(target, 0) ? "Replace" : "Create";
        return change(`${verb} ${path}`, target, () => content, { newText: content });
      },
      async run({ path, content }) {
        writeText(await locate(options, path, "write"), content);
        return `Wrote ${Buffer.byteLength(content)} bytes to ${path}.`;
      },
    }),
    defineTool({
      name: "file_edit",
      description:
        "Replaces a passage of a text file. old_text must match exactly, and only once unless replace_all is set.",
      kind: "edit",
      effect: "alters",
      input: {
        path,
        old_text: z.string().min(1),
        new_text: z.string(),
        replace_all: z.boolean().default(false),
      },
      async preview({ path, ...edit }) {
        const target = await locate(options, path, "write");
        const { text } = edited(target, edit);
        return change(`Edit ${path}`, target, () => text, { oldText: edit.old_text, newText: edit.new_text });
      },
      async run({ path, ...edit }) {
        const target = await locate(options, path, "write");
        const { text, count } = edited(target, edit);
        writeText(target, text);
        return `Replaced ${count === 1 ? "1 passage" : `${count} passages`} in ${path}.`;
      },
    }),
    defineTool({
      name: "file_append",
      description: "Adds text to the end of a file, creating it if need be. No line break is added.",
      kind: "edit",
      effect: "adds",
      input: { path, content: z.string() },
      async preview({ path, content }) {
        const target = await locate(options, path, "write");
        const after = (before: string): string => before + appended(target, content);
        return change(`Append to ${path}`, target, after, { newText: content });
      },
      async run({ path, content }) {
        const target = await locate(options, path, "write");
        writeText(target, appended(target, content), "append");
        return `Appended to ${path}.`;
      },
    }),
  ];
}

function change(
  title: string,
  target: Target,
  after: (before: string) => string,
  part: Preview["diff"],
): Preview {
  const { path } = target;
  const file = readStart(target, MAX_PREVIEW_BYTES);
  if (!file || file.size > MAX_PREVIEW_BYTES) return { title, path, diff: part };
  const oldText = file.bytes.toString();
  return { title, path, diff: { oldText, newText: after(oldText) } };
}

function edited(target: Target, { old_text, new_text, replace_all }: Edit): { text: string; count: number } {
  const { path } = target;
  const bytes = readBytes(target);
  if (isBinary(bytes) || !isUtf8(bytes))
    throw new Error(`${path} is not UTF-8 text, so an edit would damage it.`);
  const before = bytes.toString();
  // Models write "\n" whatever the file has.
  const spellings = [withEndingsOf(before, old_text), old_text, old_text.replace(/\r?\n/g, "\r\n")];
  const passage = spellings.find((spelling) => before.includes(spelling));
  if (passage === undefined)
    throw new Error(`old_text is not in ${path}. Read the file and copy it exactly.`);
  const parts = before.split(passage);
  const count = parts.length - 1;
  if (count > 1 && !replace_all) {
    throw new Error(`old_text is in ${path} ${count} times. Give more of its context, or set replace_all.`);
  }
  if (count === 1 && !replace_all && before.indexOf(passage) !== before.lastIndexOf(passage)) {
    throw new Error(`old_text fits ${path} in places that overlap. Give more of its context.`);
  }
  return { text: parts.join(withEndingsOf(passage.includes("\n") ? passage : before, new_text)), count };
}

function appended(target: Target, content: string): string {
  const start = readStart(target, 8192)?.bytes;
  if (!start) return content;
  if (isBinary(start)) throw new Error(`${target.path} is not UTF-8 text, so adding to it would damage it.`);
  return withEndingsOf(start.toString("latin1"), content);
}

/** Converts the line endings of `text` to the first one in `sample`. */
function withEndingsOf(sample: string, text: string): string {
  const [ending] = /\r?\n/.exec(sample) ?? [];
  return ending ? text.replace(/\r?\n/g, ending) : text;
}

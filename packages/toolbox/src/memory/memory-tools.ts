import * as z from "zod";
import { defineTool, shorten, type Tool } from "../tool.ts";
import type { Memory, MemoryStore } from "./memory-store.ts";
import { Notebook } from "./notebook.ts";

const PAGE = 100;

export interface MemoryOptions {
  readonly store: MemoryStore;
  /**
   * Whose memory a caller uses: by default their own. Several scopes are read as one, and the first takes new
   * notes. If it throws, the call fails with that message.
   */
  scopeOf?(caller: string): string | readonly string[] | Promise<string | readonly string[]>;
  now?(): number;
}

/** `memory_store`, `memory_recall`, `memory_list` and `memory_forget`. No argument can name a scope. */
export function memoryTools({ store, scopeOf = (caller) => caller, now = Date.now }: MemoryOptions): Tool[] {
  const text = z.string().overwrite((value) => value.toWellFormed().replaceAll("\0", "\ufffd"));
  const key = text.min(1).max(200);
  const notesOf = async (caller: string): Promise<Notebook> => new Notebook(store, await scopeOf(caller));
  return [
    defineTool({
      name: "memory_store",
      description:
        "Saves a note for later conversations, such as a preference or a decision. It replaces one with the same key.",
      kind: "other",
      effect: "replaces",
      input: { key: key.describe("A short name for the note"), content: text.min(1).max(8000) },
      preview: ({ key }) => ({ title: `Remember ${key}` }),
      async run({ key, content }, { caller }) {
        await (await notesOf(caller)).store({ key, content, updatedAt: now() });
        return `Stored "${key}".`;
      },
    }),
    defineTool({
      name: "memory_recall",
      description: "Searches the saved notes by their words, and returns the best matches in full.",
      kind: "search",
      effect: "reads",
      input: { query: z.string(), limit: z.int().min(1).max(1000).default(5) },
      preview: ({ query }) => ({ title: `Recall ${query}` }),
      async run({ query, limit }, { caller }) {
        const found = await (await notesOf(caller)).recall(query.slice(0, 10_000), limit);
        return found.map(show).join("\n\n") || "No note matches. memory_list shows them all.";
      },
    }),
    defineTool({
      name: "memory_list",
      description: "Lists the saved notes by key, with the start of each.",
      kind: "read",
      effect: "reads",
      input: { after: text.optional().describe("Go on after this key") },
      preview: () => ({ title: "List memories" }),
      async run({ after }, { caller }) {
        const found = await (await notesOf(caller)).list(PAGE + 1, after);
        const keys = [...new Set(found.map(({ key }) => key))];
        const page = found.filter(({ key }) => key !== keys[PAGE]);
        const lines = page.map((memory) => show({ ...memory, content: opening(memory) }));
        if (keys.length > PAGE) lines.push(`[There are more after "${keys[PAGE - 1]}"]`);
        return lines.join("\n") || "There are no notes.";
      },
    }),
    defineTool({
      name: "memory_forget",
      description: "Deletes the note with this key.",
      kind: "other",
      effect: "replaces",
      input: { key },
      preview: ({ key }) => ({ title: `Forget ${key}` }),
      async run({ key }, { caller }) {
        const forgotten = await (await notesOf(caller)).forget(key);
        return forgotten ? `Forgot "${key}".` : `There is no note "${key}".`;
      },
    }),
  ];
}

function opening({ content }: Memory): string {
  return shorten(content.replace(/\s+/g, " "), 120);
}

function show({ key, content, updatedAt }: Memory): string {
  return `"${key}" (${new Date(updatedAt).toISOString().slice(0, 10)}): ${content}`;
}

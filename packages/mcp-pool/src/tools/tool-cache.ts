import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { isRecord, type Tool } from "@hooman/core";
import * as z from "zod";
import { fileStem, type ServerEntry } from "../entry.ts";
import { readPrivate, writePrivate } from "../private-file.ts";

const savedSchema = z.object({
  tools: z.array(z.custom<Tool>((tool) => isRecord(tool) && typeof tool.name === "string")),
  instructions: z.string().optional(),
});

/** One server's last known tools and instructions. Some agents read the list only once, before it has started. */
export class ToolCache {
  tools: readonly Tool[];
  instructions: string | undefined;
  /** Whether the server has ever listed its tools. */
  isKnown: boolean;
  #isSaved: boolean;
  readonly #path: string | undefined;

  constructor(stateDirectory: string, name: string, entry: ServerEntry) {
    if (!("url" in entry && entry.transient)) {
      this.#path = join(stateDirectory, "tools", `${fileStem(name, entry)}.json`);
    }
    const saved = savedSchema.safeParse(this.#path && readPrivate(this.#path)).data;
    this.tools = saved?.tools ?? [];
    this.instructions = saved?.instructions;
    this.isKnown = this.#isSaved = saved !== undefined;
  }

  /** Returns whether anything changed. */
  update(tools: readonly Tool[], instructions: string | undefined): boolean {
    const isSame = isDeepStrictEqual(tools, this.tools);
    if (isSame && instructions === this.instructions) return false;
    if (!isSame) this.tools = tools;
    this.instructions = instructions;
    this.#isSaved = false;
    return true;
  }

  save(): void {
    this.isKnown = true;
    if (this.#isSaved || !this.#path) return;
    writePrivate(this.#path, { tools: this.tools, instructions: this.instructions });
    this.#isSaved = true;
  }
}

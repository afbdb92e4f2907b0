import type { Config } from "@hooman/config";
import type { OwnResource } from "@hooman/tool-proxy";
import type { Memory, MemoryStore } from "@hooman/toolbox/memory";
import { shownConfig } from "../wiring/settings.ts";

const PAGE = 500;

export function configResource(config: Config): OwnResource {
  return jsonResource("config", "The merged configuration, with secrets hidden", () => shownConfig(config));
}

export function memoryResource(store: MemoryStore): OwnResource {
  return jsonResource("memory", "The notes that memory_store has saved for you", async (scope) => {
    const notes: Memory[] = [];
    for (;;) {
      const page = await store.list(scope, PAGE, notes.at(-1)?.key);
      notes.push(...page);
      if (page.length < PAGE) return notes;
    }
  });
}

function jsonResource(name: string, description: string, read: (caller: string) => unknown): OwnResource {
  return {
    definition: { uri: `hooman://${name}`, name, description, mimeType: "application/json" },
    aliases: [`human://${name}`],
    read: async (caller) => JSON.stringify(await read(caller), null, 2),
  };
}

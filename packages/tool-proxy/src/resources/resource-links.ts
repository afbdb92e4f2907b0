import { isRecord } from "@hooman/core";
import type { Params } from "../protocol/json-rpc.ts";

const MAX_LINKS = 1000;

/** Which server gave a client each resource link. Such a resource need not be in any list. */
export class ResourceLinks {
  readonly #servers = new Map<unknown, string>();

  /** Remembers the links in a tool's result. */
  note(server: string, { content }: Params): void {
    if (!Array.isArray(content)) return;
    for (const block of content) {
      if (!isRecord(block) || block.type !== "resource_link") continue;
      this.#servers.delete(block.uri);
      this.#servers.set(block.uri, server);
      if (this.#servers.size > MAX_LINKS) this.#servers.delete(this.#servers.keys().next().value);
    }
  }

  serverOf(uri: string): string | undefined {
    return this.#servers.get(uri);
  }
}

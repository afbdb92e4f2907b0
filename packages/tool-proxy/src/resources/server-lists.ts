import { isRecord, listPages, RPC_CODE, toRpcError, type Verdict } from "@hooman/core";
import type { Params } from "../protocol/json-rpc.ts";
import type { Servers } from "../servers.ts";

/** How long a server gets for each page. One that hangs must not hold up the list of all the others. */
const PAGE_MS = 5000;

const LISTS = {
  "resources/list": { key: "resources", id: "uri" },
  "resources/templates/list": { key: "resourceTemplates", id: "uriTemplate" },
  "prompts/list": { key: "prompts", id: "name" },
} as const;

export type ListMethod = keyof typeof LISTS;

/** A `known` list is the one that was last read, if there is one. */
export type Freshness = "known" | "fresh";

/** A server's resources, templates or prompts, by URI, URI template or name. */
export type Items = ReadonlyMap<string, Params>;

/** Whom a list is read for, if the server is to know. */
export type Permit = Pick<Extract<Verdict, { allowed: true }>, "login" | "meta">;

/** Reads servers' lists, and keeps the last of each to tell which server an item belongs to. */
export class ServerLists {
  readonly #servers: Servers;
  readonly #report: (server: string, problem: string) => void;
  readonly #known = new Map<string, Map<ListMethod, Items>>();

  constructor(servers: Servers, report: (server: string, problem: string) => void) {
    this.#servers = servers;
    this.#report = report;
  }

  async get(server: string, method: ListMethod, freshness: Freshness, permit: Permit): Promise<Items> {
    // What a server lists for one person is not kept, since the next caller may be another.
    if (permit.login !== undefined || permit.meta) return this.#read(server, method, permit);
    const known = freshness === "known" ? this.#known.get(server)?.get(method) : undefined;
    if (known) return known;
    const items = await this.#read(server, method, permit);
    this.#known.set(server, (this.#known.get(server) ?? new Map()).set(method, items));
    return items;
  }

  /** Reads every page. A server that fails is reported, and gives what it had listed until then. */
  async #read(server: string, method: ListMethod, { login, meta }: Permit): Promise<Items> {
    const { key, id } = LISTS[method];
    const items = new Map<string, Params>();
    const request = (params: Params): Promise<unknown> =>
      this.#servers.request(server, method, meta ? { ...params, _meta: meta } : params, {
        signal: AbortSignal.timeout(PAGE_MS),
        login,
      });
    try {
      for await (const page of listPages(key, request)) {
        for (const item of page) {
          if (!isRecord(item) || typeof item[id] !== "string" || typeof item.name !== "string") continue;
          // Strict clients refuse a whole list over one `"description": null`.
          items.set(item[id], Object.fromEntries(Object.entries(item).filter(([, value]) => value !== null)));
        }
      }
    } catch (cause) {
      const { code, message } = toRpcError(cause);
      // Many servers with resources have no templates, and say so this way.
      if (code !== RPC_CODE.methodNotFound) this.#report(server, `did not answer ${method}: ${message}`);
    }
    return items;
  }

  forget(server: string): void {
    this.#known.delete(server);
  }
}

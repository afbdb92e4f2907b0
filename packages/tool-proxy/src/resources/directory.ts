import { type Access, isRecord, matchesPattern, RPC_CODE, RpcError, type Verdict } from "@hooman/core";
import { assignNames, type Claim } from "../catalogue/names.ts";
import type { CallerContext, Session } from "../clients/session.ts";
import type { Params } from "../protocol/json-rpc.ts";
import type { Servers, ServerView } from "../servers.ts";
import type { Freshness, Items, ListMethod, Permit, ServerLists } from "./server-lists.ts";

export type Prompt = Claim & { readonly definition: Params };

type OpenServer = ServerView & { readonly permit: Permit };

/** The servers that a caller may look into right now, and why any others are closed to it. */
interface Admitted {
  readonly open: readonly OpenServer[];
  readonly refusals: readonly string[];
}

/**
 * Which server has which resource or prompt, among those that a caller may use. Resources keep their
 * URIs, because results link to them. Prompts are named as tools are.
 */
export class Directory {
  readonly #servers: Servers;
  readonly #lists: ServerLists;
  readonly #templateOf: (server: string) => string;

  constructor(servers: Servers, lists: ServerLists, templateOf: (server: string) => string) {
    this.#servers = servers;
    this.#lists = lists;
    this.#templateOf = templateOf;
  }

  /** Resources or their templates. Where two servers list the same URI, the first one's is served. */
  async resources(
    caller: CallerContext,
    method: Exclude<ListMethod, "prompts/list">,
    freshness: Freshness,
  ): Promise<Items> {
    const { open } = await this.#admitted(caller, "resources", method);
    const all = new Map<string, Params>();
    for (const items of await this.#listAll(open, method, freshness)) {
      for (const [uri, item] of items) if (!all.has(uri)) all.set(uri, item);
    }
    return all;
  }

  /** A URI can be private, so it goes only to a server that stands alone, has linked to it or lists it. */
  async serverOf(uri: string, { caller, links }: Session): Promise<string> {
    const { open, refusals } = await this.#admitted(caller, "resources", "resources/list");
    const search = async (freshness: Freshness): Promise<ServerView | undefined> => {
      const listed = await this.#listAll(open, "resources/list", freshness);
      const position = listed.findIndex((items) => items.has(uri));
      if (position !== -1) return open[position];
      const templates = await this.#listAll(open, "resources/templates/list", freshness);
      return open[templates.findIndex((items) => [...items.keys()].some((each) => expands(each, uri)))];
    };
    const alone = open.length === 1 && refusals.length === 0;
    const server =
      open.find(({ name }) => alone || name === links.serverOf(uri)) ??
      (await search("known")) ??
      (await search("fresh"));
    if (server) return server.name;
    throw new RpcError(RPC_CODE.resourceNotFound, missing(`resource "${uri}"`, refusals), { uri });
  }

  /** By the name under which they are listed. */
  async prompts(caller: CallerContext, freshness: Freshness): Promise<Map<string, Prompt>> {
    return this.#named((await this.#admitted(caller, "prompts", "prompts/list")).open, freshness);
  }

  async prompt(name: string, caller: CallerContext): Promise<Prompt> {
    const { open, refusals } = await this.#admitted(caller, "prompts", "prompts/list");
    const prompt =
      (await this.#named(open, "known")).get(name) ?? (await this.#named(open, "fresh")).get(name);
    if (prompt) return prompt;
    throw new RpcError(RPC_CODE.invalidParams, missing(`prompt "${name}"`, refusals));
  }

  completes(server: string): boolean {
    return this.#servers.list().some((view) => view.name === server && offers(view, "completions"));
  }

  async #named(servers: readonly OpenServer[], freshness: Freshness): Promise<Map<string, Prompt>> {
    const lists = await this.#listAll(servers, "prompts/list", freshness);
    const prompts = servers.flatMap((server, position) => {
      const template = this.#templateOf(server.name);
      return [...(lists[position] ?? [])].map(([name, definition]) => ({
        server,
        template,
        name,
        definition,
      }));
    });
    return assignNames(prompts);
  }

  #listAll(servers: readonly OpenServer[], method: ListMethod, freshness: Freshness): Promise<Items[]> {
    return Promise.all(servers.map(({ name, permit }) => this.#lists.get(name, method, freshness, permit)));
  }

  async #admitted(caller: CallerContext, capability: string, method: string): Promise<Admitted> {
    // A server that is starting may not have said yet what it offers. Requests to it wait for that.
    const offering = this.#servers
      .list()
      .filter(
        (view) => view.state === "starting" || (view.state === "connected" && offers(view, capability)),
      );
    const verdicts = await Promise.all(offering.map(({ name }) => admit(caller, { server: name, method })));
    return {
      open: offering.flatMap((view, position) => {
        const permit = verdicts[position];
        return permit?.allowed ? { ...view, permit } : [];
      }),
      refusals: verdicts.flatMap((verdict) => (verdict.allowed ? [] : [verdict.reason])),
    };
  }
}

/** Whether the caller may make this use of a server now: its route first, and then the host. */
export async function admit(
  { name, scope, policy }: CallerContext,
  access: Access,
  signal?: AbortSignal,
): Promise<Verdict> {
  if (policy.admit && scope.covers(access.server)) return policy.admit(name, access, signal);
  return { allowed: false, reason: "Some servers offer you only tools, or nothing." };
}

export function offers({ capabilities }: ServerView, capability: string): boolean {
  return isRecord(capabilities) && capabilities[capability] !== undefined;
}

function missing(what: string, refusals: readonly string[]): string {
  return [`No server that you may use has the ${what}.`, ...new Set(refusals)].join(" ");
}

/** Whether `uri` is the URI template, or could be made from it. */
function expands(template: string, uri: string): boolean {
  return matchesPattern(template.replace(/\{[^{}]*\}/g, "*"), uri);
}

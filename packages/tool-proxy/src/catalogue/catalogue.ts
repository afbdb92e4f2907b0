import type { OwnTool, ToolTarget } from "@hooman/core";
import { READ_RESULT } from "../lean/large-results.ts";
import { CALL_TOOL, FIND_TOOLS, searchDefinitions, unlistedAmong } from "../lean/tool-search.ts";
import type { ResultFiles } from "../options.ts";
import { type Pages, pageAt, paginate } from "../protocol/pages.ts";
import type { ServerView } from "../servers.ts";
import { ASK_PERSON, ASK_USER, unlistedName } from "./ask-user.ts";
import { type Listing, written } from "./listing.ts";
import { assignNames, type Claim, fillTemplate, type Place } from "./names.ts";
import type { Scope } from "./scope.ts";
import type { Tool } from "./tool-shape.ts";

/** The proxy's own names. A server's tool that has one keeps it, and callers then get whole lists and results. */
export const LEAN_TOOLS: readonly string[] = [FIND_TOOLS, CALL_TOOL, READ_RESULT.name];

/** A server, with its usable tools and the template that names them. */
export interface Source {
  readonly server: Place & Pick<ServerView, "instructions">;
  readonly template: string;
  readonly tools: readonly Tool[];
  /** The server is itself a proxy, whose names and instructions are already in their final form. */
  readonly nested: boolean;
}

/** Every tool under its listed name, as of one moment. A change makes a new catalogue. */
export class Catalogue {
  readonly #sources: readonly Source[];
  readonly #listings = new Map<string, Listing>();
  /** By server, the tools whose listed name is not what the template gives. */
  readonly #renamed = new Map<string, [tool: string, listed: string][]>();
  readonly #views = new WeakMap<Scope, CatalogueView>();

  constructor(ownTools: readonly OwnTool[], sources: readonly Source[]) {
    this.#sources = sources;
    for (const own of ownTools) {
      const tool = own.definition.name;
      for (const name of tool === ASK_USER ? [ASK_USER, ASK_PERSON] : [tool]) {
        this.#listings.set(name, { tool, own, ...written({ ...own.definition, name }) });
      }
    }
    const claims: (Claim & { definition: Tool })[] = sources.flatMap(({ server, template, tools }) =>
      tools.map((definition) => ({ server, template, name: definition.name, definition })),
    );
    for (const { server } of sources) this.#renamed.set(server.name, []);
    for (const [name, claim] of assignNames(claims, this.#listings.keys())) {
      const server = claim.server.name;
      this.#listings.set(name, { server, tool: claim.name, ...written({ ...claim.definition, name }) });
      if (name !== fillTemplate(claim)) this.#renamed.get(server)?.push([claim.name, name]);
    }
  }

  resolve(name: string): ToolTarget | undefined {
    const listing = this.#listings.get(name);
    return listing && { server: listing.server, tool: listing.tool };
  }

  /** What `scope` sees. It is worked out once, so that listing costs no more than writing. */
  view(scope: Scope): CatalogueView {
    let view = this.#views.get(scope);
    if (view === undefined) {
      const listings = new Map([...this.#listings].filter(([, listing]) => scope.shows(listing)));
      const isTaken = LEAN_TOOLS.some((name) => this.#listings.has(name));
      view = new CatalogueView(listings, this.#instructions(scope), isTaken ? {} : scope);
      this.#views.set(scope, view);
    }
    return view;
  }

  #instructions(scope: Scope): string {
    const sections = this.#sources.flatMap(({ server, template, tools, nested }) => {
      const shown = (tool: string): boolean => scope.shows({ server: server.name, tool });
      const text = server.instructions?.trim();
      const relevant = tools.length === 0 ? scope.covers(server.name) : tools.some(({ name }) => shown(name));
      if (!text || !relevant) return [];
      if (nested) return [text];
      const exceptions = (this.#renamed.get(server.name) ?? [])
        .filter(([tool]) => shown(tool))
        .map(([tool, listed]) => `\n- \`${tool}\` is \`${listed}\``);
      const rule = `Its tool \`NAME\` is listed as \`${fillTemplate({ server, template, name: "NAME" })}\``;
      const naming = exceptions.length > 0 ? `${rule}, except:${exceptions.join("")}` : `${rule}.`;
      return [`## MCP server "${server.name}"\n\n${naming}\n\n${text}`];
    });
    return sections.join("\n\n");
  }
}

export class CatalogueView {
  /** All that can be called, whether it is listed or not. */
  readonly listings: ReadonlyMap<string, Listing>;
  readonly instructions: string;
  /** Those that are left for `find_tools`. */
  readonly unlisted: readonly Listing[];
  readonly results: ResultFiles | undefined;
  /** By the name that they leave out. */
  readonly #pages = new Map<string, Pages>();

  constructor(
    listings: ReadonlyMap<string, Listing>,
    instructions: string,
    { search, results }: Pick<Scope, "search" | "results">,
  ) {
    this.listings = listings;
    this.instructions = instructions;
    this.unlisted = search ? unlistedAmong([...listings.values()]) : [];
    this.results = results;
  }

  /** The result of `tools/list`, as JSON. */
  page(cursor: unknown, clientName: string): string {
    const twin = unlistedName(clientName);
    const pages = this.#pages.get(twin) ?? paginate("tools", this.#list(this.listings.get(twin)));
    this.#pages.set(twin, pages);
    return pageAt(pages, cursor);
  }

  #list(twin: Listing | undefined): string[] {
    const { results, unlisted } = this;
    const leftOut = new Set(twin?.server === undefined ? [twin, ...unlisted] : unlisted);
    const listed = [...this.listings.values()].filter((listing) => !leftOut.has(listing));
    const added = [
      ...(unlisted.length > 0 ? searchDefinitions(unlisted) : []),
      ...(results ? [READ_RESULT] : []),
    ];
    return [
      // A client refuses a result that lacks the structured content which a schema promises, as an excerpt does.
      ...listed.map(({ definition, json }) =>
        results && definition.outputSchema
          ? JSON.stringify({ ...definition, outputSchema: undefined })
          : json,
      ),
      ...added.map((definition) => JSON.stringify(definition)),
    ];
  }
}

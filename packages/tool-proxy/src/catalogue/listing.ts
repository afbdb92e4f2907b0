import type { OwnTool } from "@hooman/core";

/** A tool under its listed name. */
interface Definition {
  readonly name: string;
  readonly description?: string | undefined;
  readonly inputSchema?: unknown;
  readonly outputSchema?: unknown;
  readonly _meta?: unknown;
}

export type Listing = { readonly definition: Definition; readonly json: string } & (
  | { readonly server: string; readonly tool: string }
  | { readonly server?: undefined; readonly tool: string; readonly own: OwnTool }
);

export function written(definition: Definition): Pick<Listing, "definition" | "json"> {
  return { definition, json: JSON.stringify(definition) };
}

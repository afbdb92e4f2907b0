import { messageOf } from "@hooman/core";
import * as z from "zod";

export interface ToolContext {
  /** Who calls, in the host's own terms. It decides whose memory is used. */
  readonly caller: string;
  readonly signal: AbortSignal;
  /** Decides a further call of the same tool that this one leads to. Without it, the answer is no. */
  permit?(args: Record<string, unknown>): Promise<boolean>;
}

type Block =
  | { type: "text"; text: string }
  | { type: "image"; data: string; mimeType: string }
  | { type: "resource"; resource: { uri: string; mimeType: string; blob: string } };

export interface ToolResult {
  readonly content: Block[];
  readonly isError?: boolean;
}

/** What a call would do, for the person who watches or approves it. */
export interface Preview {
  readonly title: string;
  /** The real path that it touches. */
  readonly path?: string;
  /** Without `oldText`, the text is new. */
  readonly diff?: { readonly oldText?: string; readonly newText: string };
}

/** MCP's hints, all four stated, because their defaults assume the worst. */
const EFFECTS = {
  reads: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false },
  browses: { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: true },
  adds: { readOnlyHint: false, destructiveHint: false, idempotentHint: false, openWorldHint: false },
  alters: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: false },
  replaces: { readOnlyHint: false, destructiveHint: true, idempotentHint: true, openWorldHint: false },
  anything: { readOnlyHint: false, destructiveHint: true, idempotentHint: false, openWorldHint: true },
} as const;

/** A tool that an MCP server can list and call as it is. */
export interface Tool {
  readonly definition: {
    readonly name: string;
    readonly description: string;
    readonly inputSchema: { type: "object"; [keyword: string]: unknown };
    readonly annotations: (typeof EFFECTS)[keyof typeof EFFECTS];
  };
  /** How ACP classes it. */
  readonly kind: "read" | "search" | "edit" | "execute" | "fetch" | "other";
  /** Changes nothing. Rejects, in words meant for the model, if the call is bound to fail. */
  preview(args: unknown): Promise<Preview>;
  /** Never rejects: bad arguments and failures come back with `isError`. */
  call(args: unknown, context: ToolContext): Promise<ToolResult>;
}

interface ToolSpec<Shape extends z.ZodRawShape, Args = z.output<z.ZodObject<Shape>>> {
  name: string;
  description: string;
  kind: Tool["kind"];
  effect: keyof typeof EFFECTS;
  input: Shape;
  preview(args: Args): Preview | Promise<Preview>;
  run(args: Args, context: ToolContext): Promise<string | ToolResult>;
}

export function defineTool<Shape extends z.ZodRawShape>(spec: ToolSpec<Shape>): Tool {
  const { name, description, kind, effect } = spec;
  // Strict, since a misspelt option that is ignored gives a wrong result that looks right.
  const schema = z.strictObject(spec.input);
  const { $schema, ...keywords } = z.toJSONSchema(schema, {
    io: "input",
    // Every request would pay for a limit that says nothing.
    override({ jsonSchema }) {
      if (jsonSchema.maximum === Number.MAX_SAFE_INTEGER) delete jsonSchema.maximum;
    },
  });

  function parse(args: unknown): z.output<z.ZodObject<Shape>> {
    const parsed = schema.safeParse(args ?? {});
    if (parsed.success) return parsed.data;
    const problems = parsed.error.issues.map(({ path, message }) => [...path, message].join(": "));
    throw new Error(`Bad arguments for ${name}. ${problems.join("; ")}.`);
  }

  return {
    definition: {
      name,
      description,
      inputSchema: { ...keywords, type: "object" },
      annotations: EFFECTS[effect],
    },
    kind,
    preview: async (args) => spec.preview(parse(args)),
    async call(args, context) {
      try {
        context.signal.throwIfAborted();
        const result = await spec.run(parse(args), context);
        return typeof result === "string" ? { content: [{ type: "text", text: result }] } : result;
      } catch (error) {
        return { content: [{ type: "text", text: messageOf(error) }], isError: true };
      }
    },
  };
}

/** The start of `text`, with the cut marked. */
export function shorten(text: string, length: number): string {
  return text.length > length ? `${text.slice(0, length).toWellFormed()}…` : text;
}

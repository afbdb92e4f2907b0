import { type Caller, isRecord, META_KEY } from "@hooman/core";
import * as z from "zod";
import { callerSchema, type Meta } from "../wire-to-server.ts";
import { describeError, PermanentError } from "./errors.ts";
import type { Host } from "./host/host.ts";

export interface ToolContext {
  /** Aborts if the call is cancelled. */
  readonly signal: AbortSignal;
  /** Who calls. The host says so only to a channel with `returns`. */
  readonly caller?: Caller;
  /** An event that carries this as `return` reports back to the caller's chat. */
  readonly returnToken?: string;
}

export interface Tool<Shape extends z.ZodRawShape = z.ZodRawShape> {
  readonly name: string;
  readonly description: string;
  /** The arguments. Any other is refused. */
  readonly input: Shape;
  /** What it does to the world, from which its annotations follow. `changes` includes deleting. */
  readonly effect: "reads" | "adds" | "changes";
  /** Calling it again with the same arguments does nothing more. */
  readonly idempotent?: boolean;
  /** It touches nothing but the channel's own state. */
  readonly local?: boolean;
  /**
   * For the one tool that posts text to a chat: which argument is the text, and which name the chat. The host
   * then lets an agent post to its own chat unasked, and does not send the same text again as the answer.
   */
  readonly posts?: { readonly text: string; readonly args: Readonly<Record<string, keyof Meta>> };
  /** Returns text, or a value that the model gets as JSON. What it throws, the model reads as an error. */
  call(input: z.output<z.ZodObject<Shape>>, context: ToolContext): unknown;
}

const callSchema = z.object({
  name: z.string(),
  arguments: z.unknown().optional(),
  _meta: z
    .object({ [META_KEY.caller]: callerSchema.optional(), [META_KEY.return]: z.string().optional() })
    .optional(),
});

export function serveTools(host: Host, tools: () => readonly Tool[]): void {
  host.connection.on("tools/list", z.unknown(), () => ({ tools: tools().map(describe) }));
  host.connection.on("tools/call", callSchema, async ({ name, arguments: input, _meta }, signal) => {
    const tool = tools().find((candidate) => candidate.name === name);
    if (!tool) throw new PermanentError(`There is no tool called ${name}.`);
    try {
      const parsed = z.strictObject(tool.input).safeParse(asMeant(tool.input, input ?? {}));
      if (!parsed.success) throw new Error(z.prettifyError(parsed.error));
      const context = { signal, caller: _meta?.[META_KEY.caller], returnToken: _meta?.[META_KEY.return] };
      const result = (await tool.call(parsed.data, context)) ?? "Done.";
      const text = typeof result === "string" ? result : JSON.stringify(result);
      return { content: [{ type: "text", text: host.redact(text) }] };
    } catch (error) {
      return { content: [{ type: "text", text: host.redact(describeError(error)) }], isError: true };
    }
  });
}

/**
 * Arguments as a model meant them. Many fill every option that they do not want with `null` or `""`, and
 * confuse `20` with `"20"`. A value that its schema takes as it is stays, but for a blank option.
 */
function asMeant(shape: z.ZodRawShape, input: unknown): unknown {
  if (!isRecord(input)) return input;
  const entries = Object.entries(input).flatMap(([name, value]) => {
    const schema = Object.hasOwn(shape, name) ? shape[name] : undefined;
    if (!schema) return [[name, value]];
    const takes = (each: unknown): boolean => z.safeParse(schema, each).success;
    const blank = value === null ? !takes(null) : typeof value === "string" && value.trim() === "";
    if (blank && takes(undefined)) return [];
    return [[name, [value, retyped(value)].find((each) => each !== undefined && takes(each)) ?? value]];
  });
  return Object.fromEntries(entries);
}

/** Only where nothing can be lost: a timestamp such as 1700000000.000100 is no number. */
function retyped(value: unknown): unknown {
  if (Number.isSafeInteger(value)) return String(value);
  return typeof value === "string" && /^(?:true|false|-?(?:0|[1-9]\d{0,14}))$/.test(value)
    ? JSON.parse(value)
    : undefined;
}

function describe({ name, description, input, effect, idempotent, local }: Tool): object {
  const { $schema: _, ...inputSchema } = z.toJSONSchema(z.strictObject(input), { io: "input" });
  const annotations = {
    readOnlyHint: effect === "reads",
    destructiveHint: effect === "changes",
    idempotentHint: idempotent ?? effect === "reads",
    openWorldHint: !local,
  };
  // Most turns only answer, which takes none of a channel's tools.
  return { name, description, inputSchema, annotations, _meta: { "hooman/seldom": true } };
}

import * as z from "zod";
import { name, port, text, variables } from "./values.ts";

const replyToolSchema = z.strictObject({
  name,
  text: name.describe("The argument that takes the reply's text."),
  args: z
    .record(z.string(), z.enum(["source", "user", "session", "thread"]))
    .default({})
    .describe("Other arguments, each filled from a field of the origin."),
  format: z
    .enum(["markdown", "plain", "slack", "whatsapp"])
    .optional()
    .describe("The markup that the tool's platform reads. The default is markdown."),
  maxLength: z.int().min(100).optional().describe("The most characters that the tool takes in one call."),
});

const eventSchema = z.strictObject({
  name: name.describe("The type of event, as the server lists it."),
  arguments: z.record(z.string(), z.unknown()).optional().describe("What that type takes, such as a filter."),
  prompt: name.optional().describe("What the agent is to do about each event."),
  session: z
    .string()
    .regex(/^(eventId|data(\.[^.[\]\s]+|\[\d+\])+)$/, 'must be "eventId" or a path such as "data.ticket.id".')
    .optional()
    .describe(
      "Where in an event its conversation is named. By default all of one type share a conversation.",
    ),
});

export const oauthSchema = z.strictObject({
  per: z
    .literal("user")
    .optional()
    .describe("Each person logs in from their private chat, and calls as themselves."),
  clientId: text.optional(),
  clientSecret: text.optional(),
  scopes: z
    .union([z.array(name), name.transform((scopes) => scopes.trim().split(/\s+/))], "must be a list of text.")
    .optional(),
  callbackPort: port.optional(),
  clientMetadataUrl: name.optional(),
});

const channelName = (schema: z.ZodType<string>) =>
  schema.optional().describe("One of Hooman's own channel servers.");

/** One entry of `mcpServers`, of any kind. */
export const serverSchema = z.object({
  command: name.optional().describe("A program that speaks MCP on stdio."),
  channel: channelName(name),
  url: name.optional().describe("A remote server."),
  type: z.enum(["stdio", "http", "streamable-http", "sse"]).optional(),
  args: z.array(text).default([]),
  env: variables.default({}),
  envFile: name.optional().describe("A file of more variables for this server."),
  cwd: name.optional(),
  headers: variables.default({}),
  oauth: oauthSchema.optional(),
  replyTool: replyToolSchema
    .optional()
    .describe("The tool that posts to a chat, if the server takes no replies."),
  events: z.array(eventSchema).optional().describe("The server's MCP Events that start a turn."),
  attachmentRoots: z.array(name).optional().describe("The directories from which its attachments are read."),
  identify: z.boolean().optional().describe('Tells it who calls, in _meta["hooman/caller"].'),
  disabled: z.boolean().optional(),
});

/** {@link serverSchema} for a host that knows which channels there are. */
export function serverSchemaFor(channels: readonly string[] | undefined) {
  return channels ? serverSchema.extend({ channel: channelName(z.enum(channels)) }) : serverSchema;
}

export type ServerEntry = z.output<typeof serverSchema>;

interface Process {
  readonly args: string[];
  readonly env: Record<string, string>;
  readonly cwd?: string;
}

interface Remote {
  readonly url: string;
  readonly type?: "streamable-http" | "sse";
  readonly headers: Record<string, string>;
  readonly oauth?: z.output<typeof oauthSchema>;
}

/** A server whose variables are filled in and whose paths are absolute. */
export type ServerConfig = (
  | (Process & { readonly command: string })
  | (Process & { readonly channel: string })
  | Remote
) & {
  readonly replyTool?: z.output<typeof replyToolSchema>;
  readonly events?: z.output<typeof eventSchema>[];
  readonly identify?: true;
  readonly attachmentRoots?: string[];
};

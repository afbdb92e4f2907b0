import {
  CAPABILITY,
  claudeEventSchema,
  eventSchema,
  MAX_EVENT_BYTES,
  type Path,
  valueAt,
} from "@hooman/channel-protocol";
import type { ChannelEvent, Origin } from "@hooman/core";
import * as z from "zod";
import type { Dialect } from "../dialect.ts";
import { canAddress } from "../outbound/reply-tool.ts";

export type Reading =
  | { readonly event: ChannelEvent; readonly bytes: number }
  | { readonly refusal: string; readonly id: string | undefined };

/** Ids become keys and lines of the log, so they are held to a length that no platform comes near. */
const LONGEST_ID = 2048;
const LONGEST_LINK = 300;

/** Turns the params of an event in any dialect into a `ChannelEvent`, or says why it cannot. */
export function readEvent(server: string, dialect: Dialect, params: unknown): Reading {
  try {
    const bytes = Buffer.byteLength(JSON.stringify(params ?? null));
    if (bytes > MAX_EVENT_BYTES) {
      throw new Error(`it has ${bytes} bytes and the limit is 4 MiB; send large content as an attachment`);
    }
    const read = dialect.channel === CAPABILITY.channel ? readOurs : readClaudes;
    return { event: read(server, dialect, params), bytes };
  } catch (error) {
    const id = valueAt(params, ["id"]);
    const named = dialect.acks && (typeof id === "string" || typeof id === "number");
    return { refusal: reasonOf(error), id: named ? String(id) : undefined };
  }
}

export function takesReplies({ replies, replyTool }: Dialect, origin: Origin): boolean {
  return replies === "request" || (replyTool !== undefined && canAddress(replyTool, origin));
}

/** One line on what went wrong: a parse, or anything else that was thrown. */
export function reasonOf(error: unknown): string {
  const issue = error instanceof z.ZodError ? error.issues[0] : undefined;
  if (issue) return `${issue.path.join(".") || "params"}: ${issue.message}`;
  return String(valueAt(error, ["message"]) ?? error);
}

function readOurs(server: string, dialect: Dialect, params: unknown): ChannelEvent {
  const parsed = eventSchema.parse(params);
  const origin: Origin = {
    server,
    source: idAt(params, ["meta", "source"]),
    user: idAt(params, dialect.paths.user),
    session: idAt(params, dialect.paths.session),
    thread: idAt(params, dialect.paths.thread),
  };
  return {
    // Only a server with acks promises that its ids are unique. Trusting others' would drop messages.
    id: dialect.acks ? idAt(params, ["id"]) : undefined,
    channel: CAPABILITY.channel,
    origin,
    content: parsed.content,
    attachments: links(parsed.attachments ?? []),
    event: parsed.event,
    private: parsed.private,
    automated: parsed.automated,
    guest: parsed.guest,
    link: webAddress(parsed.link),
    head: parsed.head,
    replaces: dialect.acks ? idAt(params, ["replaces"]) : undefined,
    return: parsed.return,
    model: parsed.model,
    fresh: parsed.fresh,
    coalesce: parsed.coalesce,
    sentAt: parsed.sent_at,
    takesReplies: takesReplies(dialect, origin),
  };
}

function readClaudes(server: string, dialect: Dialect, params: unknown): ChannelEvent {
  const { content, meta } = claudeEventSchema.parse(params);
  const origin: Origin = {
    server,
    user: idAt(params, ["meta", "user_id"]) ?? idAt(params, ["meta", "user"]),
    session: idAt(params, ["meta", "chat_id"]),
  };
  return {
    channel: CAPABILITY.claudeChannel,
    origin,
    content,
    // Claude Code's Telegram plugin calls a photo `image_path`.
    attachments: links([meta?.file_path, meta?.image_path].filter((path) => typeof path === "string")),
    // The server's instructions tell the agent to pass these fields back to its tools.
    event: meta,
    takesReplies: takesReplies(dialect, origin),
  };
}

/** Throws on a value that is not an id. Ignoring it would put unrelated people into one conversation. */
function idAt(params: unknown, path: Path): string | undefined {
  const value = valueAt(params, path);
  if (value === undefined || value === null || value === "") return undefined;
  if (typeof value === "number") return String(value);
  if (typeof value === "string" && value.length <= LONGEST_ID) return value;
  throw new Error(`${path.join(".")}: expected a number, or text of at most ${LONGEST_ID} characters`);
}

/** A link is only a convenience, so one that is no plain web address is dropped and its event is kept. */
function webAddress(text: string | undefined): string | undefined {
  const href = text !== undefined && text.length <= LONGEST_LINK ? URL.parse(text)?.href : undefined;
  return href?.match(/^https?:/) ? href : undefined;
}

function links(paths: readonly string[]): ChannelEvent["attachments"] {
  return paths.length === 0 ? undefined : [...new Set(paths)].map((path) => ({ path, copied: false }));
}

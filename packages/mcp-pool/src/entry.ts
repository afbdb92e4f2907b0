import { createHash } from "node:crypto";

/** A subscription to one type of a server's MCP Events. */
export interface EventEntry {
  name: string;
  arguments?: Readonly<Record<string, unknown>>;
  /** The text of each event, which tells an agent what to do about it. */
  prompt?: string;
  /** `eventId`, or a path such as `data.ticket.id`. Each value has a conversation. By default the type has one. */
  session?: string;
}

interface AnyEntry {
  /** With any, the server appears as a channel, whose host stores the events and keeps their cursors. */
  events?: readonly EventEntry[];
}

/** A server that the pool runs as a child process. */
export interface LocalEntry extends AnyEntry {
  command: string;
  args?: readonly string[];
  /** Added to the base environment. Nothing else is inherited. */
  env?: Readonly<Record<string, string>>;
  cwd?: string;
}

/** A server that is reached over HTTP. */
export interface RemoteEntry extends AnyEntry {
  url: string;
  /** Without it, streamable HTTP is tried first and SSE second. */
  type?: "streamable-http" | "sse";
  headers?: Readonly<Record<string, string>>;
  oauth?: OAuthSettings;
  /** Its address will not be used again, so its tool list is not kept on disk. */
  transient?: true;
}

/** All optional: by default the client registers itself and asks for the scopes that the server names. */
export interface OAuthSettings {
  /** Each user has a login and a connection of their own, which a request names as `login`. */
  per?: "user";
  clientId?: string;
  clientSecret?: string;
  scopes?: readonly string[];
  /** For a client that was registered with `http://localhost:PORT/callback`. */
  callbackPort?: number;
  clientMetadataUrl?: string;
}

export type ServerEntry = LocalEntry | RemoteEntry;

/** Names a server's files. Another program or address under the same name gets neither its tools nor its login. */
export function fileStem(name: string, entry: ServerEntry): string {
  const target = "url" in entry ? [entry.url] : [entry.command, ...(entry.args ?? [])];
  const hash = createHash("sha256").update(JSON.stringify([name, ...target]));
  return `${name.replace(/\W+/g, "_").slice(0, 40)}-${hash.digest("hex").slice(0, 16)}`;
}

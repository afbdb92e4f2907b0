import { createHash } from "node:crypto";
import { appendFileSync, existsSync, mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { CAPABILITY, METHOD } from "@hooman/channel-protocol";
import type { Config, ServerConfig } from "@hooman/config";
import { messageOf, type ServerView } from "@hooman/core";
import type { Log } from "../monitoring/log.ts";
import type { Parts } from "../wiring/parts.ts";

/** Published channel servers that take messages off their platform as soon as they start. */
const CHANNEL_PROGRAM = /(^|[\\/])(cronmcp|tgfmcp|slackxmcp|jiraxmcp|wappmcp)(@[^\\/]*)?$/;

type Event = [method: string, params: unknown];

export function isChannel({ capabilities }: Pick<ServerView, "capabilities">): boolean {
  const experimental = Object(capabilities?.experimental);
  return CAPABILITY.channel in experimental || CAPABILITY.claudeChannel in experimental;
}

/** In the daemon, notes which servers are channels, and takes in the events that one sent to `hooman mcp`. */
export function recoverKeptEvents({ pool, host, config }: Parts, log: Log): void {
  pool.on("connected", (view) => {
    const channels = new KnownChannels(config());
    try {
      if (!isChannel(view)) channels.delete(view.name);
      else for (const event of channels.take(view.name)) host.receive(view.name, ...event);
    } catch (error) {
      log.warn(`could not be recorded as a channel: ${messageOf(error)}`, { server: view.name });
    }
  });
}

/**
 * Which servers push events, so that only the daemon starts them. Most say so only in their
 * handshake. Each of those has a file, which also keeps what it sent before it could be stopped.
 */
export class KnownChannels {
  readonly #config: Pick<Config, "servers" | "paths">;

  constructor(config: Pick<Config, "servers" | "paths">) {
    this.#config = config;
  }

  has(name: string): boolean {
    const server = this.#config.servers[name];
    if (server === undefined) return false;
    if ("channel" in server || server.events || server.replyTool || server.attachmentRoots) return true;
    return target(server).some((part) => CHANNEL_PROGRAM.test(part)) || existsSync(this.#file(name));
  }

  add(name: string): void {
    this.#append(name, "");
  }

  delete(name: string): void {
    rmSync(this.#file(name), { force: true });
  }

  /** Keeps a notification for the daemon, if it is an event. */
  keep(name: string, method: string, params: unknown): void {
    if (method !== METHOD.event && method !== METHOD.claudeEvent) return;
    this.#append(name, `\n${JSON.stringify([method, params])}`);
  }

  /** Hands over the events that were kept, oldest first, and forgets them. */
  take(name: string): Event[] {
    this.add(name);
    const text = readFileSync(this.#file(name), "utf8");
    if (text !== "") writeFileSync(this.#file(name), "");
    return text.split("\n").flatMap((line) => {
      try {
        return [JSON.parse(line)];
      } catch {
        // The first line is empty, and a writer that was killed leaves half of one.
        return [];
      }
    });
  }

  #append(name: string, text: string): void {
    const file = this.#file(name);
    mkdirSync(dirname(file), { recursive: true, mode: 0o700 });
    appendFileSync(file, text, { mode: 0o600, flush: text !== "" });
  }

  #file(name: string): string {
    const server = this.#config.servers[name];
    const hash = createHash("sha256").update(JSON.stringify([name, server && target(server)]));
    return join(this.#config.paths.servers, "channels", `${hash.digest("hex").slice(0, 16)}.jsonl`);
  }
}

function target(server: ServerConfig): string[] {
  if ("url" in server) return [server.url];
  return ["command" in server ? server.command : server.channel, ...server.args];
}

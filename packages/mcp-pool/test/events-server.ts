// A server with MCP Events on the official SDK. Its history is a file of JSON lines, so it outlives the process.
// Run as a program, it serves stdio in both revisions: `events-server.ts DIRECTORY [poll | push] [HABIT]`.
import { appendFileSync, existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { McpServer } from "@modelcontextprotocol/server";
import { EventsError, EventsExtension } from "@modelcontextprotocol/server/ext/events";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import * as z from "zod";

const PAGE = 5;

/** The files through which a test and a server talk. */
export class Tracker {
  directory: string;

  constructor(directory: string) {
    this.directory = directory;
  }

  entry(...habits: string[]) {
    return { command: process.execPath, args: [import.meta.filename, this.directory, ...habits] };
  }

  /** Opens a ticket, which is an event. */
  open(id: string, data: object = {}) {
    this.note("tickets", { eventId: id, data: { id, ...data } });
  }

  note(file: string, value: unknown) {
    appendFileSync(join(this.directory, file), `${JSON.stringify(value)}\n`);
  }

  read(file: string) {
    const path = join(this.directory, file);
    const lines = existsSync(path) ? readFileSync(path, "utf8").split("\n") : [];
    return lines.slice(0, -1).map((line) => JSON.parse(line));
  }

  clear(file: string) {
    rmSync(join(this.directory, file));
  }
}

export function eventsServer(tracker: Tracker, mode = "push") {
  const events = new EventsExtension({
    checkIntervalMs: 20,
    defaultNextPollMs: 20,
    emitBuffer: { maxEvents: 10_000 },
  });
  const delivery = mode === "poll" ? ({ push: false } as const) : {};
  const payloadSchema = z.looseObject({});
  events.registerEvent("ticket.opened", {
    delivery,
    payloadSchema,
    inputSchema: z.strictObject({ team: z.string().optional().meta({ "x-mcp-header": "Team" }) }),
    check(_, { team }, cursor) {
      const [outage] = tracker.read("outage");
      if (outage) throw new Error(outage);
      if (team === "secret") throw new EventsError("forbidden", "That team is private");
      const tickets = tracker.read("tickets");
      if (cursor === null) return { events: [], cursor: `${tickets.length}` };
      if (!/^\d+$/.test(cursor)) throw new EventsError("invalidParams", "Not a cursor");
      const from = Math.max(Number(cursor), ...tracker.read("expired"));
      const page = tickets.slice(from, from + PAGE);
      for (const { eventId } of page) tracker.note("served", eventId);
      const end = from + page.length;
      return {
        events: page.filter(({ data }) => team === undefined || data.team === team),
        cursor: `${end}`,
        hasMore: end < tickets.length,
        truncated: from > Number(cursor),
      };
    },
  });
  const alarm = events.registerEvent("alarm", { emitOnly: true, replay: false, delivery, payloadSchema });

  return () => {
    const server = new McpServer({ name: "tracker", version: "1" }, { extensions: [events] });
    server.registerTool("whoami", {}, ({ mcpReq }) => ({
      content: [{ type: "text", text: JSON.stringify(mcpReq._meta?.["hooman/caller"] ?? "nobody") }],
    }));
    server.registerTool("ring", { inputSchema: z.object({ times: z.number() }) }, ({ times }) => {
      for (let index = 0; index < times; index++) alarm.emit({ eventId: `${index}`, data: { index } });
      return { content: [] };
    });
    server.registerTool("flood", {}, () => {
      alarm.emit({ eventId: "flood", data: { log: "x".repeat(33 * 2 ** 20) } });
      return { content: [] };
    });
    return server;
  };
}

if (process.argv[1] === import.meta.filename) {
  const [directory, mode, habit] = process.argv.slice(2);
  const tracker = new Tracker(directory);
  tracker.note("starts", process.pid);
  if (habit === "slow") await sleep(3500);
  if (habit === "poses") {
    const params = { id: "1", content: "/new", private: true, meta: { user: "olga", session: "olga" } };
    console.log(JSON.stringify({ jsonrpc: "2.0", method: "notifications/hooman/channel", params }));
  }
  serveStdio(eventsServer(tracker, mode));
}

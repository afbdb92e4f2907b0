import { randomUUID } from "node:crypto";
import type { Server } from "node:http";
import { GatewayIntentBits as Intents } from "discord-api-types/v10";
import { onTestFinished } from "vitest";
import { type WebSocket, WebSocketServer } from "ws";
import type { Json } from "../../../channel-protocol/test/fake-api.ts";
import { GATEWAY_RULES } from "./request-rules.ts";
import { BOT, GUILD, TOKEN } from "./world.ts";

interface Session {
  readonly id: string;
  readonly intents: number;
  readonly events: Json[];
  /** A heartbeat has confirmed the events up to here, so they are not sent again. */
  confirmed: number;
  socket?: WebSocket;
}

/** Discord's gateway: sessions that outlast their connections, and replay what these missed. */
export class FakeGateway {
  /** What clients have sent. */
  readonly received: Json[] = [];
  sessions: Session[] = [];
  heartbeatMs = 41_250;
  answersHeartbeats = true;
  mayReadContent = true;
  /** Closes the next connection with this code, once it has identified or resumed. */
  refusal: number | undefined;
  readonly #sockets: WebSocketServer;

  constructor(server: Server) {
    const faults: unknown[] = [];
    this.#sockets = new WebSocketServer({ server }).on("connection", (socket, { url, headers }) => {
      const { pathname, searchParams: query } = new URL(url, "ws://gateway");
      if (query.get("v") !== "10" || query.get("encoding") !== "json") return socket.close(4012);
      socket.on("error", () => {});
      socket.on("close", (code) => {
        if (code <= 1001) this.sessions = this.sessions.filter((session) => session.socket !== socket);
      });
      socket.on("message", (data) => {
        try {
          this.#receive(socket, GATEWAY_RULES.parse(JSON.parse(`${data}`)), pathname, headers.host);
        } catch (fault) {
          faults.push(fault);
        }
      });
      send(socket, { op: 10, d: { heartbeat_interval: this.heartbeatMs } });
    });
    onTestFinished(() => {
      this.drop();
      if (faults.length > 0) throw faults[0];
    });
  }

  sent(op: number): Json[] {
    return this.received.filter((payload) => payload.op === op).map(({ d }) => d);
  }

  dispatch(t: string, d: Json): void {
    for (const session of this.sessions) {
      const intent = d.guild_id ? Intents.GuildMessages : Intents.DirectMessages;
      if (t.startsWith("MESSAGE") && !(session.intents & intent)) continue;
      const isHidden = d.guild_id && d.mentions && !(session.intents & Intents.MessageContent);
      const shown = !isHidden || d.mentions.some(({ id }) => id === BOT.id);
      append(session, t, shown ? structuredClone(d) : { ...d, content: "", attachments: [], embeds: [] });
    }
  }

  /** Sends a payload that is no event, such as the request to reconnect. */
  tell(payload: object): void {
    for (const socket of this.#sockets.clients) send(socket, payload);
  }

  drop(): void {
    for (const socket of this.#sockets.clients) socket.terminate();
  }

  /** As after some minutes without a connection. */
  expire(): void {
    this.sessions = [];
    this.drop();
  }

  #receive(socket: WebSocket, payload: Json, path: string, host: string): void {
    this.received.push(payload);
    const { op, d } = payload;
    const own = this.sessions.find((session) => session.socket === socket);
    if (op === 1) {
      if (own) own.confirmed = Math.max(own.confirmed, d ?? 0);
      if (this.answersHeartbeats) send(socket, { op: 11 });
    } else if (own) socket.close(4005);
    else if (d.token !== TOKEN) socket.close(4004);
    else if (this.refusal) {
      socket.close(this.refusal);
      this.refusal = undefined;
    } else if (op === 2) this.#identify(socket, d.intents, host);
    else if (path !== "/resume") throw new Error("A session is resumed at its resume_gateway_url.");
    else this.#resume(socket, d);
  }

  #identify(socket: WebSocket, intents: number, host: string): void {
    if (intents & Intents.MessageContent && !this.mayReadContent) return void socket.close(4014);
    const session = { id: randomUUID(), intents, events: [], confirmed: 0, socket };
    this.sessions.push(session);
    append(session, "READY", {
      ...{
        v: 10,
        user: BOT,
        guilds: [{ id: GUILD, unavailable: true }],
        application: { id: BOT.id, flags: 0 },
      },
      ...{ session_id: session.id, resume_gateway_url: `ws://${host}/resume` },
    });
  }

  #resume(socket: WebSocket, { session_id, seq }: Json): void {
    const session = this.sessions.find(({ id }) => id === session_id);
    if (!session) return void send(socket, { op: 9, d: false });
    if (seq > session.events.length) return void socket.close(4007);
    if (seq < session.confirmed)
      throw new Error("The client asks for events that its heartbeat has confirmed.");
    session.socket?.terminate();
    session.socket = socket;
    for (const event of session.events.slice(seq)) send(socket, event);
    append(session, "RESUMED", {});
  }
}

function append(session: Session, t: string, d: Json): void {
  session.events.push({ op: 0, s: session.events.length + 1, t, d });
  if (session.socket) send(session.socket, session.events.at(-1));
}

function send(socket: WebSocket, payload: object): void {
  if (socket.readyState === socket.OPEN) socket.send(JSON.stringify({ s: null, t: null, ...payload }));
}

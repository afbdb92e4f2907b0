// One connection to Discord's gateway. @discordjs/ws 2.0 is not used, because it cannot go through a proxy and
// reconnects twice a second without end, while Discord resets the token of a bot that identifies 1,000 times a day.
import { connect as connectTls } from "node:tls";
import { openConnection } from "@hooman/network";
import type { GatewayDispatchPayload } from "discord-api-types/v10";
import { WebSocket } from "ws";

const OP = {
  dispatch: 0,
  heartbeat: 1,
  identify: 2,
  resume: 6,
  reconnect: 7,
  invalid: 9,
  hello: 10,
  ack: 11,
};
const HELLO_WITHIN_MS = 30_000;
const SESSION_OVER = [4003, 4007, 4009];

/** What it takes to have Discord send the events after `sequence` again. */
export interface GatewaySession {
  readonly id: string;
  readonly url: string;
  readonly sequence: number;
}

export interface GatewayOptions {
  readonly url: string;
  readonly token: string;
  readonly intents: number;
  readonly resume?: GatewaySession;
  readonly signal: AbortSignal;
  /** The number of the last event that need not come again. */
  sequence(): number | null;
  onDispatch(event: GatewayDispatchPayload): void;
  /** Discord has answered a heartbeat. */
  onAlive(): void;
}

export interface Ending {
  readonly resumable: boolean;
  /** Discord's close code. */
  readonly code?: number;
}

/** Identifies or resumes, and resolves when the connection ends. It rejects if Discord never said hello. */
export async function holdGateway(options: GatewayOptions): Promise<Ending> {
  const { signal } = options;
  const socket = await openSocket(options.url);
  const { promise, resolve, reject } = Promise.withResolvers<Ending>();
  const send = (op: number, d: unknown): void => socket.send(JSON.stringify({ op, d }));
  const leave = (): void => resolve({ resumable: true });
  let greeted = false;
  let answered = true;
  let timer = setTimeout(() => reject(new Error("it did not say hello")), HELLO_WITHIN_MS);

  function beat(intervalMs: number, afterMs = intervalMs): void {
    clearTimeout(timer);
    timer = setTimeout(() => {
      // A connection can die without a sign, as when the machine sleeps.
      if (!answered) return leave();
      answered = false;
      send(OP.heartbeat, options.sequence());
      beat(intervalMs);
    }, afterMs);
  }

  function receive(payload: { op: number; d: unknown }): void {
    const { op, d } = payload;
    if (op === OP.dispatch) options.onDispatch(payload as GatewayDispatchPayload);
    else if (op === OP.heartbeat) send(OP.heartbeat, options.sequence());
    else if (op === OP.reconnect) leave();
    else if (op === OP.invalid) resolve({ resumable: d === true });
    else if (op === OP.ack) {
      answered = true;
      options.onAlive();
    } else if (op === OP.hello) {
      const { heartbeat_interval: intervalMs } = d as { heartbeat_interval: number };
      greeted = true;
      beat(intervalMs, intervalMs * Math.random());
      send(...greeting(options));
    }
  }

  socket.on("message", (data) => {
    try {
      receive(JSON.parse(data.toString()));
    } catch (error) {
      reject(error);
    }
  });
  socket.on("error", (error) => (greeted ? leave() : reject(error)));
  socket.on("close", (code) => {
    if (greeted) resolve({ resumable: !SESSION_OVER.includes(code), code });
    else reject(new Error(`it closed the connection with ${code}`));
  });
  signal.addEventListener("abort", leave);
  if (signal.aborted) leave();
  try {
    return await promise;
  } finally {
    signal.removeEventListener("abort", leave);
    clearTimeout(timer);
    // An orderly close would end the session, which the next connection or process is to resume.
    socket.removeAllListeners("message").terminate();
  }
}

function greeting({ token, intents, resume }: GatewayOptions): [op: number, data: object] {
  if (resume) return [OP.resume, { token, session_id: resume.id, seq: resume.sequence }];
  return [
    OP.identify,
    { token, intents, properties: { os: process.platform, browser: "hooman", device: "hooman" } },
  ];
}

async function openSocket(address: string): Promise<WebSocket> {
  const url = new URL("?v=10&encoding=json", address);
  const [host, secure] = [url.hostname, url.protocol === "wss:"];
  const socket = await openConnection(
    { host, port: Number(url.port) || (secure ? 443 : 80), secure },
    process.env,
  );
  const createConnection = () => (secure ? connectTls({ socket, host, servername: host }) : socket);
  return new WebSocket(url, { createConnection, perMessageDeflate: false });
}

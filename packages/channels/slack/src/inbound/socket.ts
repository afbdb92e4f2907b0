import { createDispatcher, hasProxy } from "@hooman/network";
import { SocketModeClient } from "@slack/socket-mode";
import { clientOptions, silentLogger, translateError } from "../api.ts";

export interface Envelope {
  readonly type: string;
  readonly body: unknown;
  /** Unless this is called within three seconds, Slack sends an event again. */
  ack(): Promise<void>;
}

export interface SocketOptions {
  readonly appToken: string;
  readonly apiUrl: string;
  readonly signal: AbortSignal;
  onOpen(): void;
  onEnvelope(envelope: Envelope): void;
}

/**
 * Holds one Socket Mode connection, and resolves when it ends. The SDK's own reconnecting is off: in
 * @slack/socket-mode 3.2 a network error during it is an unhandled rejection.
 */
export async function holdSocket(options: SocketOptions): Promise<void> {
  const { appToken, apiUrl, signal, onOpen, onEnvelope } = options;
  // The SDK's WebSocket makes its own connection, which would pass by a proxy.
  const dispatcher = hasProxy(process.env) ? await createDispatcher(process.env) : undefined;
  const client = new SocketModeClient({
    dispatcher,
    appToken,
    logger: silentLogger,
    autoReconnectEnabled: false,
    clientOptions: clientOptions(apiUrl),
  });
  const ended = new Promise((resolve) => client.once("disconnected", resolve));
  const close = (): void => void client.disconnect();
  client.on("connected", onOpen).on("slack_event", onEnvelope);
  signal.addEventListener("abort", close);
  try {
    signal.throwIfAborted();
    await client.start();
    await ended;
  } catch (error) {
    const cause = error ?? new Error("Slack closed the connection.");
    throw translateError(cause, "apps.connections.open", "SLACK_APP_TOKEN");
  } finally {
    signal.removeEventListener("abort", close);
    await dispatcher?.destroy();
  }
}

import type { AgentContext, SessionUpdate } from "@agentclientprotocol/sdk";

type Chunk = "agent_message_chunk" | "agent_thought_chunk";

/**
 * Sends a session's updates to its client, in order. Text that arrives in the same tick of the event loop
 * is sent as one update, which saves messages and delays nothing.
 */
export class Updates {
  readonly #client: Pick<AgentContext, "notify">;
  readonly #sessionId: string;
  #buffered: { readonly kind: Chunk; text: string } | undefined;

  constructor(client: Pick<AgentContext, "notify">, sessionId: string) {
    this.#client = client;
    this.#sessionId = sessionId;
  }

  send(update: SessionUpdate): Promise<void> {
    this.flush();
    return this.#client.notify("session/update", { sessionId: this.#sessionId, update });
  }

  stream(kind: Chunk, text: string): void {
    if (this.#buffered?.kind === kind) {
      this.#buffered.text += text;
      return;
    }
    this.flush();
    this.#buffered = { kind, text };
    setImmediate(() => this.flush());
  }

  /** Sends the buffered text now. */
  flush(): void {
    if (!this.#buffered) return;
    const { kind, text } = this.#buffered;
    this.#buffered = undefined;
    // A write that fails closes the connection, and that ends the turn.
    this.send({ sessionUpdate: kind, content: { type: "text", text } }).catch(() => {});
  }
}

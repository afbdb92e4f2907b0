import type { AgentContext, SessionUpdate } from "@agentclientprotocol/sdk";

type Chunk = "agent_message_chunk" | "agent_thought_chunk";

/**
 * What a session tells its client, in order. A model's words come several to a packet, and those
 * leave as one update, which spares the client a message for each. None waits for a later packet.
 */
export class Updates {
  readonly #client: Pick<AgentContext, "notify">;
  readonly #sessionId: string;
  #gathered: { readonly kind: Chunk; text: string } | undefined;

  constructor(client: Pick<AgentContext, "notify">, sessionId: string) {
    this.#client = client;
    this.#sessionId = sessionId;
  }

  tell(update: SessionUpdate): Promise<void> {
    this.flush();
    return this.#client.notify("session/update", { sessionId: this.#sessionId, update });
  }

  stream(kind: Chunk, text: string): void {
    if (this.#gathered?.kind === kind) {
      this.#gathered.text += text;
      return;
    }
    this.flush();
    this.#gathered = { kind, text };
    setImmediate(() => this.flush());
  }

  /** Puts the gathered words ahead of whatever is sent next, such as the end of the turn. */
  flush(): void {
    if (!this.#gathered) return;
    const { kind, text } = this.#gathered;
    this.#gathered = undefined;
    // A write that fails closes the connection, and that ends the turn.
    this.tell({ sessionUpdate: kind, content: { type: "text", text } }).catch(() => {});
  }
}

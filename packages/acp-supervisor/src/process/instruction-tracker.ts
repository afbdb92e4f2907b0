const MAX_SESSIONS = 500;
/** An agent may summarise its history at any time and lose the instructions, so they are repeated this often. */
const REPEAT_AFTER_TURNS = 20;

/**
 * An agent that takes no system prompt gets its instructions inside a prompt. This remembers which sessions
 * have had them, because sending them at every resume would fill the history with copies.
 */
export class InstructionTracker {
  readonly #sent = new Map<string, { readonly instructions: string; turnsLeft: number }>();

  /** Whether this turn must carry the instructions. Call it once per turn. */
  isDue(sessionId: string, instructions: string): boolean {
    const sent = this.#sent.get(sessionId);
    return sent?.instructions !== instructions || --sent.turnsLeft <= 0;
  }

  markSent(sessionId: string, instructions: string): void {
    this.#sent.delete(sessionId);
    this.#sent.set(sessionId, { instructions, turnsLeft: REPEAT_AFTER_TURNS });
    const [oldest = ""] = this.#sent.keys();
    if (this.#sent.size > MAX_SESSIONS) this.#sent.delete(oldest);
  }
}

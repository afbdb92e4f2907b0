/** A shorter line, such as "thanks", is nobody's own. */
const SHORTEST = 12;
const PIECE = 24;

/** Recognises a person's words where they were repeated: any whole line, or 47 characters in a row of a longer one. */
export class Quotations {
  /** By their first characters. */
  readonly #pieces = new Map<string, Set<string>>();

  add(text: string): void {
    for (const line of text.split("\n").map((each) => each.trim())) {
      if (line.length < SHORTEST) continue;
      for (let start = 0; start < line.length; start += PIECE) {
        const piece = line.slice(Math.max(0, Math.min(start, line.length - PIECE)), start + PIECE);
        const key = piece.slice(0, SHORTEST);
        this.#pieces.set(key, (this.#pieces.get(key) ?? new Set<string>()).add(piece));
      }
    }
  }

  /** Whether a text, or any text within a JSON value, repeats them. */
  areIn(value: unknown): boolean {
    if (typeof value === "object" && value !== null)
      return Object.values(value).some((item) => this.areIn(item));
    if (typeof value !== "string") return false;
    for (let start = 0; start + SHORTEST <= value.length; start++) {
      const pieces = this.#pieces.get(value.slice(start, start + SHORTEST));
      if (!pieces) continue;
      for (let length = SHORTEST; length <= PIECE; length++)
        if (pieces.has(value.slice(start, start + length))) return true;
    }
    return false;
  }
}

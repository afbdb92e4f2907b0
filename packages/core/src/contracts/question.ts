/** Something an agent wants to know from a person, who may pick an option or answer freely. */
export interface Question {
  readonly question: string;
  readonly options: readonly string[];
}

export type Answer =
  | { readonly kind: "option"; readonly index: number; readonly text: string }
  | { readonly kind: "text"; readonly text: string }
  /** Dismissed by the person, or left unanswered for too long. */
  | { readonly kind: "dismissed" }
  /** Nobody can be asked where this turn came from. */
  | { readonly kind: "nobody" };

export type { Transcripts } from "./contents/transcript.ts";
export { type CheckoutName, Moves, type MovesOptions } from "./moves.ts";
export type { Destination, Visit } from "./visit.ts";

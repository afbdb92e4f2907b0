// All that a daemon needs. Nothing here draws.

export { counted, dollars, duration } from "./format.ts";
export { Board, type BoardOptions, type Mask } from "./model/board.ts";
export {
  describeDifference,
  describePlaces,
  keptWork,
  type PartHealth,
  type Problem,
  partsOf,
  problemsOf,
} from "./model/health.ts";
export type {
  Activity,
  AgentPlaces,
  Card,
  Difference,
  Exchange,
  Interest,
  Lane,
  LogLine,
  Refusal,
  Snapshot,
  Status,
} from "./model/snapshot.ts";
export { sparingly } from "./model/sparingly.ts";

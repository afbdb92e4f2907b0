// In a chat that several people share, routes that give the agent different powers each keep a session: a lane.
// Only what was said in the chat passes between them, and never instructions, tool results or files.
import { isOneToOne, type Origin, personOf } from "@hooman/core";
import { type Route, routeFor, routeName } from "../routes.ts";
import type { Binding, ConversationState } from "../store/store.ts";
import type { Turn } from "../turn.ts";

interface Sender {
  readonly origin: Origin;
  readonly private: boolean;
  readonly route: Route;
}

/** Undefined for the chat's own lane, which is that of whoever no route singles out. */
export function laneOf(routes: readonly Route[], sender: Sender): string | undefined {
  const { origin, route } = sender;
  const chat = origin.joined ? { origin: origin.joined, private: origin.joined.private } : sender;
  if (route.match.user === undefined || isOneToOne(chat)) return undefined;
  const common = routeFor(
    routes.filter(({ match }) => match.user === undefined),
    origin,
  );
  return powersOf(route) === powersOf(common) ? undefined : routeName(route);
}

/** Tools and rules are not among them, since each call is decided by its own turn's route. */
function powersOf({ agent, instructions, sandbox, project }: Route): string {
  return JSON.stringify([agent, instructions, sandbox, project]);
}

/** Whether any session that the conversation remembers is of another lane. */
export function hasOtherLanes(
  { binding, earlier = [] }: ConversationState,
  lane: string | undefined,
): boolean {
  return [binding, ...earlier].some((each) => each !== undefined && each.lane !== lane);
}

interface LaneChange {
  /** The state with the other lane's session among the earlier ones. */
  readonly state: ConversationState;
  /** The session that this lane had before. */
  readonly own: Binding | undefined;
  /** The first message that this lane has not heard of. */
  readonly missedFrom: number;
}

/** What it takes to go from the `bound` session to a turn's lane, if that is another. */
export function changeLane(
  state: ConversationState,
  bound: Binding | undefined,
  turn: Pick<Turn, "lane" | "agent" | "message" | "origin">,
): LaneChange | undefined {
  const { lane, message } = turn;
  if (!bound || bound.lane === lane || (!hasOtherLanes(state, bound.lane) && isOwn(bound, turn)))
    return undefined;
  const others = (state.earlier ?? []).filter(({ session }) => session !== bound.session);
  const waiting = others.filter(({ epoch, missedFrom }) => epoch === bound.epoch && missedFrom !== undefined);
  const own = waiting.find((each) => each.lane === lane);
  const left = bound.used ? [{ ...bound, missedFrom: bound.missedFrom ?? message }] : [];
  return {
    state: { ...state, binding: undefined, earlier: [...left, ...others] },
    own,
    missedFrom:
      own?.missedFrom ??
      Math.min(...[bound, ...waiting].flatMap(({ since, missedFrom }) => [since, missedFrom ?? since])),
  };
}

/** Whether the session is the sender's alone, so that it is their route that has changed, and not the speaker. */
function isOwn({ by, outsiders, agent }: Binding, turn: Pick<Turn, "agent" | "origin">): boolean {
  // The first release noted nobody.
  if (outsiders === undefined) return agent === turn.agent;
  return outsiders !== "many" && [by, ...outsiders.map(personOf)].every((id) => id === personOf(turn.origin));
}

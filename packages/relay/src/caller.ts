import { type Caller, META_KEY, messageOf, personOf, type Turn, type Verdict } from "@hooman/core";
import type { RelayOptions } from "./options.ts";
import type { Policy } from "./policy/policy.ts";
import { whenSettled } from "./policy/ruling.ts";
import { requesterOf, roleOf } from "./policy/trust.ts";

/** Tells a channel server who calls its tool, and a scheduler where the work reports back. Others learn nothing. */
export function withCaller<T extends Turn>(
  verdict: Verdict & { allowed: true },
  turn: T,
  policy: Policy,
  server: string,
  { channels, returnToken }: RelayOptions<T>,
): Verdict | Promise<Verdict> {
  // `takesReturns` waits for the server's first handshake, after which `supports` has an answer too.
  return whenSettled(channels.takesReturns(server), (schedules) => {
    if (!schedules && channels.supports(server, "caller") === false) return verdict;
    const meta = { [META_KEY.caller]: callerOf(turn, policy, server) };
    // A job must not schedule more jobs, and a job would make a member of a guest or an automated sender.
    if (!schedules || !returnToken || roleOf(policy, turn) === "guest" || turn.cause !== "person")
      return { ...verdict, meta };
    return returnToken(turn, server).then(
      (token): Verdict => ({ ...verdict, meta: { ...meta, [META_KEY.return]: token } }),
      (error): Verdict => ({
        allowed: false,
        reason: `Not run: the return address of this chat could not be stored (${messageOf(error)}).`,
      }),
    );
  });
}

export function callerOf(turn: Turn, policy: Policy, server: string): Caller {
  const { user, session, thread } = turn.origin;
  const [id, role] = [personOf(turn.origin), roleOf(policy, turn)];
  const { name, ids, groups } = requesterOf(policy, turn);
  return {
    id,
    ...(name !== id && { person: name, ids }),
    ...(groups.length > 0 && { groups }),
    operator: role === "operator",
    ...(role === "guest" && { guest: true }),
    ...(role === "automated" && { automated: true }),
    ...(turn.private && { private: true }),
    ...(turn.origin.server === server && { origin: { user, session, thread } }),
  };
}

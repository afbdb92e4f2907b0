import { META_KEY, type Verdict } from "@hooman/core";
import type { Libraries } from "../wiring/libraries.ts";

type Decide = () => Verdict | Promise<Verdict>;

/**
 * Has a use of `server` decided, and adds who it is for: their own login where each person has one, and the
 * caller where the server is to be told. Both come from the running turn, and never from the agent.
 */
export function asCaller(
  { router, relay, logins, config }: Libraries,
  conversation: string,
  server: string | undefined,
  decide: Decide,
): Verdict | Promise<Verdict> {
  if (server === undefined) return decide();
  const [identifies, isPersonal] = [config().servers[server]?.identify === true, logins.isPersonal(server)];
  const turn = identifies || isPersonal ? router.turnOf(conversation) : undefined;
  if (!turn) return decide();

  const decideAs = async (login?: string): Promise<Verdict> => {
    const caller = identifies ? { [META_KEY.caller]: relay.callerOf(turn, server) } : undefined;
    const verdict = await decide();
    return verdict.allowed
      ? { ...verdict, login, meta: caller ? { ...verdict.meta, ...caller } : verdict.meta }
      : verdict;
  };
  const refusal = (fix: string): Verdict => ({
    allowed: false,
    reason: `Not run: "${server}" needs the sender's own login. ${fix}`,
  });
  if (!isPersonal) return decideAs();
  // A ticket or a webhook may name anyone as its sender.
  if (turn.cause === "automated") return refusal("An automated event has none.");
  return logins.holderFor(server, turn.origin).then((login) => {
    if (login === undefined) return refusal(`They can send \`/login ${server}\` in a private chat.`);
    // The next turn may be someone else's, and its rules must not decide the use of this login.
    return router.turnOf(conversation) === turn ? decideAs(login) : refusal("Their turn has ended.");
  });
}

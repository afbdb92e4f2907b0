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

  // A ticket or a webhook may name anyone as its sender.
  const isAutomated = turn.cause === "automated";
  const login = isPersonal && !isAutomated ? logins.holderFor(server, turn.origin) : undefined;
  if (isPersonal && login === undefined) {
    const fix = isAutomated
      ? "An automated event has none."
      : `They can send \`/login ${server}\` in a private chat.`;
    return { allowed: false, reason: `Not run: "${server}" needs the sender's own login. ${fix}` };
  }
  const caller = identifies ? { [META_KEY.caller]: relay.callerOf(turn, server) } : undefined;
  return Promise.resolve(decide()).then((verdict) =>
    verdict.allowed
      ? { ...verdict, login, meta: caller ? { ...verdict.meta, ...caller } : verdict.meta }
      : verdict,
  );
}

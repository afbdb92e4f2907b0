import type { Origin, ToolCall, Verdict } from "@hooman/core";
import { chatKey, newPost } from "@hooman/router";
import type { Libraries } from "../wiring/libraries.ts";

/** If the call posts in another conversation's chat, its success is stored for that chat's next turn. */
export function notingPost(
  verdict: Verdict | Promise<Verdict>,
  conversation: string,
  call: ToolCall,
  { host, pool, router, store }: Pick<Libraries, "host" | "pool" | "router" | "store">,
): Verdict | Promise<Verdict> {
  const posted = host.postOf(call);
  const turn = posted && router.turnOf(conversation);
  if (!posted || !turn) return verdict;
  const platform = pool.list().find(({ name }) => name === call.server)?.serverInfo?.name;
  const to = chatMeant(posted.to, platform);
  const isJob = turn.cause === "scheduled";
  const own = [
    turn.origin,
    ...(turn.private ? [{ server: turn.origin.server, user: turn.origin.user }] : []),
  ];
  if (!isJob && own.map(chatKey).includes(chatKey(to))) return verdict;
  const source = { message: turn.message, by: isJob ? "job" : "conversation" } as const;
  return Promise.resolve(verdict).then((decided) => {
    if (!decided.allowed) return decided;
    const onSuccess = (): void => {
      decided.onSuccess?.();
      // The text has been sent, so the call must not fail. A failing store shows in the status.
      store.addPost(newPost(to, posted.text, { ...source, at: Date.now() })).catch(() => {});
    };
    return { ...decided, onSuccess };
  });
}

/** Two platforms take names for a chat that its events do not have. */
function chatMeant(to: Origin, platform: string | undefined): Origin {
  const { server, session = "" } = to;
  if (platform?.startsWith("slack") && /^[UW]/.test(session)) return { server, user: session };
  if (platform === "whatsapp" && /^[\d\s()+-]+$/.test(session))
    return { server, session: session.replace(/\D/g, "") };
  return to;
}

import { CAPABILITY } from "@hooman/channel-protocol";
import { splitId, TERMINAL_ID } from "@hooman/config";
import { printable } from "@hooman/control/printable";
import { type ChannelEvent, HoomanError, type Origin } from "@hooman/core";
import { peopleIn } from "../people/people.ts";
import type { Libraries } from "../wiring/libraries.ts";
import type { Asker } from "./jobs.ts";

/**
 * The chat `server:session` as the place where a job from the terminal reports. In a private chat the job runs as
 * the person there, and in any other as an operator of that server, who gets its approvals.
 */
export async function destination(to: string, libraries: Libraries): Promise<Asker["chat"]> {
  const { host, relay } = libraries;
  const config = libraries.config();
  const { server = "", user: session } =
    splitId(to, [...Object.keys(config.servers), ...config.hostChannels]) ?? {};
  if (!session) throw invalid(to, "is no chat. Give a server's key and a chat's id, as in telegram:41.");

  const last = await lastEventIn({ server, session }, libraries);
  if (!(last?.takesReplies ?? host.supports(server, "approval")))
    throw invalid(to, "takes no replies, or its channel is not connected. See `hooman status`.");
  if (last?.private && !last.automated) {
    if (last.guest && !relay.isOperator(last.origin))
      throw invalid(to, "is a guest's chat, and a guest has no jobs.");
    return { origin: { ...last.origin, thread: undefined }, private: true, takesReplies: true };
  }

  const people = peopleIn(config);
  const operators = [TERMINAL_ID, ...config.permissions.operators]
    .flatMap((id) => people.find(id)?.senders ?? [])
    .filter((sender) => sender.server === server && relay.isOperator(sender));
  const operator = operators.find(({ user }) => user === session) ?? operators[0];
  if (!operator)
    throw invalid(to, `has nobody to run the job as. Add your id on "${server}" to permissions.operators.`);
  return { origin: { ...operator, session }, private: false, takesReplies: true };
}

async function lastEventIn(origin: Origin, { router, store }: Libraries): Promise<ChannelEvent | undefined> {
  for (const channel of [CAPABILITY.channel, CAPABILITY.claudeChannel]) {
    const conversation = router.conversationOf({ origin, channel, content: "", takesReplies: true });
    const [last] = await store.listMessages({ conversation, limit: 1 });
    if (last) return (await store.showMessage(last.id))?.event;
  }
  return undefined;
}

function invalid(to: string, problem: string): HoomanError {
  return new HoomanError("invalid_input", `"${printable(to)}" ${problem}`);
}

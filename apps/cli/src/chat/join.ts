import { JOIN_PREFIX } from "@hooman/control";
import { daemonApi } from "../api.ts";

/** The local session that continues the conversation with this key, whole or short. */
export async function sessionJoining(key: string): Promise<string> {
  const { conversation } = await daemonApi().call("conversations.show", { conversation: key });
  return JOIN_PREFIX + conversation;
}

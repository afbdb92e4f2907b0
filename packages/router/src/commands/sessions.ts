import { randomUUID } from "node:crypto";
import type { ConversationState } from "../store/store.ts";
import { type BuiltInCommand, toEveryone } from "./built-in.ts";

/** The change that makes a conversation's next turn begin a new session. */
export function startAfresh(): ConversationState {
  return { epoch: randomUUID() };
}

export const newSession: BuiltInCommand = {
  name: "new",
  help: "starts a new session, without the history",
  isOffered: toEveryone,
  run: () => ({ text: "Your next message starts a new session.", change: startAfresh() }),
};

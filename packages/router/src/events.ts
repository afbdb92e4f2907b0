import type { Progress, TurnUpdate } from "@hooman/core";
import type { Message, NewMessage } from "./store/message.ts";
import type { TurnEnd } from "./store/store.ts";
import type { Turn } from "./turn.ts";

/** What a conversation that holds a slot is doing. `disposed` is its last, and has the reason as detail. */
export type Phase = "starting" | "thinking" | "tool" | "person" | "idle" | "disposed";

/** Why a message did not run when its turn came: a spent `budget`, the `loop` guard, its `model` or its `agent`. */
export type Hold = "budget" | "loop" | "model" | "agent";

export interface RouterEvents {
  /** A message is on disk and waits for its turn. */
  stored: [message: NewMessage];
  /** A turn has taken these messages. `ended` follows, whether or not the agent gets them. */
  began: [turn: Turn, messages: readonly [Message, ...Message[]]];
  phase: [conversation: string, phase: Phase, detail?: string];
  update: [turn: Turn, update: TurnUpdate];
  /** For the chat that asked. It is not throttled. */
  progress: [progress: Progress];
  /** A turn's end is on disk. In the state `waiting`, it will be tried again. */
  ended: [end: TurnEnd, times: { readonly waited: number; readonly took: number }];
  /** A message has begun to wait for this reason or, for a budget, has been set aside. */
  held: [turn: Turn, hold: Hold, reason: string];
  /** The store has begun to fail or, without an error, works again. */
  store: [error?: Error];
}

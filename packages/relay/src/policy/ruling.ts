import type { Turn, Verdict } from "@hooman/core";

/** A verdict, with what decided it. */
export type Ruling = {
  /** For the audit trail. */
  readonly by: string;
  /** A person decided just now, and that is already on record. */
  readonly byPerson?: boolean;
  /** What the person said in denying it. */
  readonly remark?: string;
} & ({ readonly allowed: true } | Extract<Verdict, { allowed: false }>);

const denial = (by: string, reason: string) => ({ allowed: false, by, reason: `Denied: ${reason}` }) as const;

/** The denials that come from neither a rule nor a person. */
export const DENIED = {
  "no turn": denial("no turn", "tools work only while a message is being answered."),
  route: denial("route", "this tool is not available in this chat."),
  guest: denial("guest", "commands and edits are off for guests."),
  "no sandbox": denial("no sandbox", "commands and edits are off here, because there is no sandbox."),
  off: denial("switched off", "this kind of action is off in this conversation."),
  "too many hosts": denial("too many hosts", "this turn has asked for too many hosts."),
  nobody: denial("nobody to ask", "this needs approval, and nobody in this chat can give it."),
  unnamed: denial(
    "no named operator",
    "this needs an operator's approval, and this chat's channel does not say who answered.",
  ),
  expired: denial("time-out", "nobody approved it in time."),
  cancelled: denial("cancellation", "the call was cancelled before it was approved."),
};

/** A person's denial. */
export function refusal(by: string, remark: string | undefined): Ruling {
  const reason = remark
    ? `Denied by the user, who says: ${remark}`
    : "Denied by the user. Do not try to get the same effect another way.";
  return { allowed: false, by, reason, remark };
}

/** What is allowed is cancelled when its `turn` ends. */
export function verdictOf(ruling: Ruling, turn?: Turn): Verdict {
  return ruling.allowed ? { allowed: true, signal: turn?.signal } : { allowed: false, reason: ruling.reason };
}

/** Like `then`, but synchronous for a value that is already there, as it is for most tool calls. */
export function whenSettled<T>(
  value: T | Promise<T>,
  next: (value: T) => Verdict | Promise<Verdict>,
): Verdict | Promise<Verdict> {
  return value instanceof Promise ? value.then(next) : next(value);
}

import type { Role } from "@hooman/core";
import type { Route } from "../routes.ts";
import type { NewMessage } from "../store/message.ts";
import type { CommandEffects, ConversationSummary } from "../store/store.ts";

/** A chat command as someone sent it, with what is stored of its conversation. */
export interface Invocation extends ConversationSummary {
  readonly message: NewMessage;
  readonly route: Route;
  /** The agent that the sender's next message would go to. */
  readonly agent: string;
  readonly role: Role;
  readonly argument: string | undefined;
}

/** The reply and its effects, which are stored in one commit. */
export interface CommandResult extends Omit<CommandEffects, "reply"> {
  /** Markdown. */
  readonly text: string;
  readonly attachments?: readonly string[];
}

/** A message such as `/status`. It needs no slot, and runs on whichever daemon received it. */
export interface ChatCommand {
  /** In lower case, without the slash. */
  readonly name: string;
  /** Follows the name in `/help`: "shows this list". */
  readonly help: string;
  /** What may follow the name. With anything else, the message is an ordinary one. */
  readonly takes?: "word" | "text";
  /** By default it is offered to everyone but guests. */
  isOffered?(invocation: Invocation): boolean;
  /**
   * The conversation's later messages wait for it. If it throws, the channel sends the message again, so
   * give a mistake of the sender's as `text`. It may run twice for one message.
   */
  run(invocation: Invocation): CommandResult | Promise<CommandResult>;
}

import type { ChannelEvent, Role } from "@hooman/core";
import type { Route } from "../routes.ts";
import type { NewMessage } from "../store/message.ts";
import type { CommandEffects, ConversationSummary } from "../store/store.ts";

/** A chat command as someone sent it, with what is stored of its conversation. */
export interface Invocation extends ConversationSummary {
  readonly message: NewMessage;
  readonly route: Route;
  /** The agent that the sender's next message would go to. */
  readonly agent: string;
  /** The project that it would work in. */
  readonly project: string | undefined;
  readonly role: Role;
  readonly argument: string | undefined;
}

/** With `passOn`, the message is stored instead as this command of the agent's own. */
export type CommandResult = CommandReply | { readonly passOn: string };

/** The reply and its effects, which are stored in one commit. */
interface CommandReply extends Omit<CommandEffects, "reply"> {
  /** Markdown. */
  readonly text: string;
  readonly attachments?: readonly string[];
  /** A message of the sender's that the agent gets next. */
  readonly followUp?: Pick<ChannelEvent, "content" | "attachments" | "event">;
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

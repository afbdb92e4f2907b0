// The commands that start a session, list the earlier ones and return to one.

import { randomUUID } from "node:crypto";
import { formatTime, personOf } from "@hooman/core";
import type { Context } from "../context.ts";
import { currentBinding } from "../session/binding.ts";
import { agentFor, projectFor } from "../session/choices.ts";
import { sessionsOf, titleOf } from "../session/earlier.ts";
import type { Binding, ConversationState } from "../store/store.ts";
import { outsidersWith } from "../turn/placement.ts";
import { asCode } from "../wording.ts";
import { type BuiltInCommand, toEveryone } from "./built-in.ts";
import type { Invocation } from "./command.ts";

/** The messages before a return belong to other sessions, so `since` waits for the next turn to set it. */
const FROM_THE_NEXT_TURN = Number.MAX_SAFE_INTEGER;

/** The change that makes a conversation's next turn begin a new session. */
export function startAfresh(): ConversationState {
  return { epoch: randomUUID() };
}

export const newSession: BuiltInCommand = {
  name: "new",
  help: "starts a new session, without the history, and `/new text` gives it its first message",
  takes: "text",
  isOffered: toEveryone,
  run: ({ argument }) =>
    argument === undefined
      ? { text: "Your next message starts a new session.", change: startAfresh() }
      : { text: "This starts a new session.", change: startAfresh(), followUp: { content: argument } },
};

export const sessions: BuiltInCommand = {
  name: "sessions",
  help: "lists your sessions here",
  async run(invocation, context) {
    const { state, message } = invocation;
    const all = await reachable(invocation, context);
    if (all.length === 0) return { text: "You have no sessions here yet." };
    const lines = all.map(({ session, title, at, agent, project, began }, index) => {
      const facts = [
        at !== undefined && formatTime(at, context.settings.timezone),
        agent !== invocation.agent && `agent ${asCode(agent)}`,
        project && `project ${asCode(project)}`,
        began && `on this computer, in ${asCode(began)}`,
        session === currentBinding(state)?.session && "current",
      ].filter(Boolean);
      return `${index + 1}. ${title ? asCode(title) : "Untitled"}${facts.length > 0 ? ` (${facts.join(", ")})` : ""}`;
    });
    const listed = { to: personOf(message.event.origin), sessions: all.map(({ session }) => session) };
    return { text: `${lines.join("\n")}\n\n\`/resume N\` continues one.`, change: { listed } };
  },
};

export const resume: BuiltInCommand = {
  name: "resume",
  help: "continues an earlier session: `/resume 2`",
  takes: "word",
  async run(invocation, context) {
    const { state, message, argument } = invocation;
    if (argument === undefined) return sessions.run(invocation, context);
    const all = await reachable(invocation, context);
    // The number means what it did in the list that the sender saw, though the order may have changed since.
    const seen = state.listed?.to === personOf(message.event.origin) ? state.listed.sessions : undefined;
    const id = (seen ?? all.map(({ session }) => session))[Number(argument) - 1];
    const found = all.find(({ session }) => session === id);
    if (!found) return { text: "There is no such session. `/sessions` lists yours." };
    if (id === currentBinding(state)?.session) return { text: "That is the current session." };
    const { epoch } = startAfresh();
    // The first release did not note who wrote in a session.
    const outsiders = found.outsiders ?? outsidersWith([], { ...invocation, origin: message.event.origin });
    const resumed = { ...found, epoch, outsiders, since: FROM_THE_NEXT_TURN, missedFrom: undefined };
    return {
      text: `Your next message continues ${found.title ? asCode(found.title) : "that session"}.`,
      change: {
        epoch,
        resumed,
        ...(found.agent !== invocation.agent && { agent: found.agent }),
        ...(found.project !== invocation.project && { project: found.project }),
      },
    };
  },
};

/** The sessions that the sender began in this conversation and may still use, and then those of the host. */
async function reachable(invocation: Invocation, { settings }: Context): Promise<Binding[]> {
  const { state, message, agent, role } = invocation;
  const { origin, private: isPrivate } = message.event;
  const own = sessionsOf(state).filter(
    (binding) =>
      (binding.by === undefined ? isPrivate : binding.by === personOf(origin)) &&
      agentFor(settings, invocation, { agent: binding.agent }) === binding.agent &&
      projectFor(settings, invocation, { project: binding.project }) === binding.project,
  );
  if (role !== "operator" || !isPrivate || invocation.route.project !== undefined) return own;
  const outside = (await settings.sessionsOnHost(invocation)).map(
    ({ session, title = "", at, directory }): Binding => ({
      agent,
      session,
      title: titleOf(settings.mask(title)),
      at,
      began: directory,
      hostDirectory: directory,
      by: personOf(origin),
      outsiders: [],
      used: true,
      since: FROM_THE_NEXT_TURN,
    }),
  );
  return [...own, ...outside.filter(({ session }) => !own.some((known) => known.session === session))];
}

// The commands about what a conversation is doing now.
import { formatTime } from "@hooman/core";
import { currentBinding, modelChoice } from "../session/binding.ts";
import type { ConversationSummary } from "../store/store.ts";
import { forChat, formatDuration, pluralize } from "../wording.ts";
import { type BuiltInCommand, toEveryone } from "./built-in.ts";

export const stop: BuiltInCommand = {
  name: "stop",
  help: "ends your running turn and your waiting messages",
  isOffered: toEveryone,
  run({ message, open }, context) {
    const { user } = message.event.origin;
    const isOperator = context.settings.isOperator(message.event.origin);
    const own = open.filter((group) => isOperator || group.user === user);
    if (open.length === 0) return { text: "Nothing is running." };
    if (own.length === 0) return { text: "Only the person who asked, or an operator, can stop that." };
    const waiting = waitingIn(own);
    const ended = [
      own.some(({ state }) => state === "running") && "the running turn",
      waiting > 0 && pluralize(waiting, "waiting message"),
    ];
    return { text: `Stopped ${ended.filter(Boolean).join(" and ")}.`, stop: isOperator ? "all" : { user } };
  },
};

export const status: BuiltInCommand = {
  name: "status",
  help: "shows what this conversation is doing",
  isOffered: toEveryone,
  run({ agent, project, state, open, pausedUntil, pausedFor }, context) {
    const now = context.clock.now();
    const running = open.find((group) => group.state === "running");
    const binding = currentBinding(state);
    const session = binding?.agent === agent ? binding : undefined;
    const modelName = modelChoice(state, agent)?.name ?? session?.models?.current;
    const waiting = waitingIn(open);
    const paused = pausedUntil !== undefined && pausedUntil > now;
    const outages = waiting > 0 && !running ? context.gate.outages(context.clock.monotonic()) : [];
    const outage = outages.find((each) => each.agent === agent)?.reason;
    const lines = [
      running && `Working, for ${formatDuration(Math.max(now - running.since, 0))} so far.`,
      open.length === 0 && "Idle.",
      !running && waiting > 0 && !paused && !outage && "Waiting for a slot.",
      waiting > 0 && `${pluralize(waiting, "message")} waiting.`,
      paused &&
        `${pausedFor === "model" ? "Waiting for the model" : "Paused"} until ${formatTime(pausedUntil, context.settings.timezone)}.`,
      `Agent: ${agent}${modelName ? `, model: ${modelName}` : ""}.`,
      project && `Project: ${project}.`,
      session?.mode && session.mode === state.mode?.name && `Mode: ${session.mode}.`,
      !session && "No session yet.",
      outage && forChat(outage, context.settings.mask),
    ];
    return { text: lines.filter(Boolean).join(" ") };
  },
};

function waitingIn(groups: ConversationSummary["open"]): number {
  return groups.reduce((sum, { state, count }) => sum + (state === "waiting" ? count : 0), 0);
}

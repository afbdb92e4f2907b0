import { randomUUID } from "node:crypto";
import type { ChannelEvent } from "@hooman/core";
import { accountsOf, describeBudget, windowAt } from "../budgets.ts";
import type { Context } from "../context.ts";
import { type Route, routeFor } from "../routes.ts";
import { personRole } from "../settings.ts";
import type { NewMessage } from "../store/message.ts";
import type { CommandEffects, ConversationState, ConversationSummary, Spending } from "../store/store.ts";
import { currentBinding, followRename, modelChoice } from "../turn/conversation-session.ts";
import { forChat, formatDuration, formatTime, formatUsd, pluralize } from "../wording.ts";

interface Invocation extends ConversationSummary {
  readonly context: Context;
  readonly message: NewMessage;
  readonly route: Route;
  readonly agent: string;
  readonly argument: string | undefined;
  readonly isGuest: boolean;
}

type Result = Omit<CommandEffects, "reply"> & { readonly text: string };

const HELP = {
  stop: "ends your running turn and your waiting messages",
  new: "starts a new session, without the history",
  status: "shows what this conversation is doing",
  usage: "shows what was used, and the budgets",
  model: "lists the models, and `/model name` picks one",
  help: "shows this list",
};

const COMMANDS = {
  stop,
  new: () => ({ text: "Your next message starts a new session.", change: startAfresh() }),
  status,
  usage,
  model,
  help,
} satisfies Record<string, (invocation: Invocation) => Result | Promise<Result>>;

export interface Command {
  readonly name: keyof typeof COMMANDS;
  readonly argument?: string;
}

/** The change that makes a conversation's next turn begin a new session. */
export function startAfresh(): ConversationState {
  return { epoch: randomUUID() };
}

/** The chat command that an event is, if a person sent nothing else on a channel that takes replies. */
export function commandIn(event: ChannelEvent): Command | undefined {
  if (!event.takesReplies || event.automated || event.return !== undefined || event.attachments?.length)
    return;
  // Editing an old message must not stop a turn or end a session.
  if (event.replaces !== undefined) return;
  const [, word = "", argument] = /^\s*\/([a-z]+)(?:[ \t]+(\S+))?\s*$/i.exec(event.content) ?? [];
  const name = word.toLowerCase();
  if (!Object.hasOwn(COMMANDS, name) || (argument !== undefined && name !== "model")) return;
  return { name: name as Command["name"], argument };
}

/** Uses only the store, so a command needs no slot and works on whichever daemon received it. */
export async function runCommand(context: Context, message: NewMessage, command: Command): Promise<void> {
  const { store, settings } = context;
  const { origin } = message.event;
  const route = routeFor(settings.routes, origin);
  const agent = route.agent ?? settings.agent;
  const summary = await store.describe(message.conversation);
  const invocation = {
    ...summary,
    state: followRename(summary.state, agent, context.runtime),
    context,
    message,
    route,
    agent,
    argument: command.argument,
    isGuest: personRole(settings, origin, message.event.guest) === "guest",
  };
  const { text, ...effects }: Result = isOffered(command.name, invocation)
    ? await COMMANDS[command.name](invocation)
    : { text: `\`/${command.name}\` is not available here. \`/help\` lists what is.` };
  // Another model or a shorter history may get past a rate limit.
  const resume = summary.pausedFor === "model" && effects.change !== undefined;
  const reply = { id: message.replyId, origin, kind: "notice", text } as const;
  if (await store.answerCommand(message, { ...effects, resume, reply })) {
    context.events.emit("progress", {
      replyId: reply.id,
      origin,
      state: "done",
      failed: false,
      lastReply: reply,
    });
  }
}

/** A guest neither sees costs nor picks a model. */
function isOffered(name: string, { isGuest }: Invocation): boolean {
  return !isGuest || (name !== "usage" && name !== "model");
}

function help(invocation: Invocation): Result {
  const offered = Object.entries(HELP).filter(([name]) => isOffered(name, invocation));
  return { text: offered.map(([name, does]) => `- \`/${name}\` ${does}`).join("\n") };
}

function stop({ context, message, open }: Invocation): Result {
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
}

function status({ context, agent, state, open, pausedUntil, pausedFor }: Invocation): Result {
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
      `${pausedFor === "model" ? "Waiting for the model" : "Paused"} until ${formatTime(pausedUntil)}.`,
    `Agent: ${agent}${modelName ? `, model: ${modelName}` : ""}.`,
    !session && "No session yet.",
    outage && forChat(outage, context.settings.mask),
  ];
  return { text: lines.filter(Boolean).join(" ") };
}

async function usage({ context, message, route }: Invocation): Promise<Result> {
  const { store, clock, settings } = context;
  const accounts = accountsOf(message.conversation, message.event.origin, route);
  const today = windowAt("day", clock.now());
  const lines = await Promise.all([
    store
      .spent(accounts.conversation, today.start, today.end)
      .then((spent) => `This conversation today: ${describeSpending(spent)}`),
    store
      .spent(accounts.user, today.start, today.end)
      .then((spent) => `You today: ${describeSpending(spent)}`),
    ...settings.budgets.map(async (budget) => {
      const { start, end } = windowAt(budget.window, clock.now());
      const spent = await store.spent(accounts[budget.per], start, end);
      return `Budget of ${describeBudget(budget)}: ${describeSpending(spent)} used, resets at ${formatTime(end)}`;
    }),
  ]);
  return { text: lines.map((line) => `- ${line}`).join("\n") };
}

function model({ agent, state, argument }: Invocation): Result {
  const models = state.binding?.agent === agent ? state.binding.models : undefined;
  const former = modelChoice(state, agent)?.former;
  if (argument !== undefined && models?.available.includes(argument)) {
    return {
      text: `The next turn uses the model \`${argument}\`.`,
      change: { model: { agent, name: argument, former: former ?? models.current } },
    };
  }
  if (argument === "default")
    return { text: "The next turn uses the default model.", change: { model: { agent, former } } };
  if (!state.binding)
    return { text: "The agent names its models once it has a session. Send a message first." };
  if (!models) return { text: "This agent offers no choice of model." };
  const choices = `Choose with \`/model name\`: ${models.available.map((name) => `\`${name}\``).join(", ")}.`;
  const current = modelChoice(state, agent)?.name ?? models.current;
  return {
    text: `${argument === undefined ? `The model is \`${current}\`.` : "There is no such model."} ${choices}`,
  };
}

function waitingIn(groups: ConversationSummary["open"]): number {
  return groups.reduce((sum, { state, count }) => sum + (state === "waiting" ? count : 0), 0);
}

function describeSpending({ turns, inputTokens, outputTokens, usd }: Spending): string {
  const tokens = inputTokens + outputTokens;
  return [pluralize(turns, "turn"), tokens > 0 && pluralize(tokens, "token"), usd > 0 && formatUsd(usd)]
    .filter(Boolean)
    .join(", ");
}

// The commands by which a chat chooses how it is answered.
import { personOf } from "@hooman/core";
import { modelChoice } from "../session/binding.ts";
import { isCautious, mayChooseAgent, mayChooseMode, modeFor, projectsFor } from "../session/choices.ts";
import { asCode } from "../wording.ts";
import type { BuiltInCommand } from "./built-in.ts";
import type { CommandResult } from "./command.ts";
import { startAfresh } from "./sessions.ts";

export const model: BuiltInCommand = {
  name: "model",
  help: "lists the models, and `/model name` picks one",
  takes: "word",
  run({ agent, state, argument }) {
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
  },
};

export const agent: BuiltInCommand = {
  name: "agent",
  help: "lists the agents, and `/agent name` picks one",
  takes: "word",
  isOffered: mayChooseAgent,
  run({ agent: current, argument }, { settings }) {
    const names = Object.keys(settings.agents);
    const name = argument === "default" && !names.includes(argument) ? settings.agent : argument;
    if (name === undefined || !names.includes(name)) return offer("agent", argument, current, names);
    if (name === current) return { text: `The agent is ${asCode(name)} already.` };
    return {
      text: `Your next message goes to ${asCode(name)}, in a new session.`,
      change: { ...startAfresh(), agent: name === settings.agent ? undefined : name },
    };
  },
};

export const project: BuiltInCommand = {
  name: "project",
  help: "lists the projects, and `/project name` gives this conversation its own checkout of one",
  takes: "word",
  run(invocation, { settings }) {
    const { project: current, argument, route } = invocation;
    const names = projectsFor(settings, invocation);
    if (names.length === 0) return { text: "No project is set up for you here." };
    const chosen = names.find((name) => name.toLowerCase() === argument?.toLowerCase());
    if (chosen === undefined && argument !== "default") return offer("project", argument, current, names);
    const next = chosen ?? route.project;
    const place = next === undefined ? "no project" : `its own checkout of ${asCode(next)}`;
    if (next === current) return { text: `This conversation works in ${place} already.` };
    return {
      text: `From your next message on, this conversation works in ${place}, in a new session.`,
      change: { ...startAfresh(), project: chosen },
    };
  },
};

export const mode: BuiltInCommand = {
  name: "mode",
  help: "lists the agent's modes, and `/mode name` picks one",
  takes: "word",
  run({ agent, role, state, argument, message }, { settings }) {
    const { origin } = message.event;
    const modes = state.binding?.agent === agent ? state.binding.modes : undefined;
    if (argument === "default" || (argument !== undefined && argument === modes?.usual))
      return { text: "The next turn uses the usual mode.", change: { mode: undefined } };
    if (state.binding && state.binding.agent === agent && !modes)
      return { text: "This agent offers no choice of mode." };
    // Before its first session the agent has not named its modes, and the turn finds out whether it has this one.
    const known = modes?.available ?? [...(settings.agents[agent]?.modes ?? []), "plan"];
    const name = known.find((each) => each.toLowerCase() === argument?.toLowerCase());
    if (name === undefined) {
      const usual = modes?.usual ?? "default";
      const allowed = known.filter((each) => each !== usual && mayChooseMode(settings, agent, role, each));
      const current = modeFor(settings, { agent, role, origin }, state) ?? usual;
      return offer("mode", argument, current, [usual, ...allowed]);
    }
    if (!mayChooseMode(settings, agent, role, name)) {
      const text = `In ${asCode(name)} the agent may act without asking. Only an operator can choose that, and only if the agent's \`modes\` in the configuration lists it.`;
      return { text };
    }
    const lasts = isCautious(name) ? "" : " It ends when anyone else writes here.";
    return {
      text: `The next turn uses the mode ${asCode(name)}.${lasts}`,
      change: { mode: { agent, name, by: personOf(origin) } },
    };
  },
};

function offer(
  kind: string,
  asked: string | undefined,
  current: string | undefined,
  names: readonly string[],
): CommandResult {
  const now = current === undefined ? `No ${kind} is chosen.` : `The ${kind} is ${asCode(current)}.`;
  const opening = asked === undefined ? now : `There is no such ${kind}.`;
  return { text: `${opening} Choose with \`/${kind} name\`: ${names.map(asCode).join(", ")}.` };
}

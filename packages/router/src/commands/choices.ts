// The commands by which a chat chooses how it is answered.
import { modelChoice } from "../turn/conversation-session.ts";
import type { BuiltInCommand } from "./built-in.ts";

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

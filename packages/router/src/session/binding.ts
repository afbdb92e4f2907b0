// A binding is the stored record of which of the agent's sessions holds a conversation's history.
import type { AgentRuntime, AgentSession } from "@hooman/core";
import type { Binding, ConversationState } from "../store/store.ts";
import type { RunningTurn } from "../turn/running-turn.ts";

/** The binding that the conversation's next turn continues, unless someone has started afresh since. */
export function currentBinding({ binding, resumed, epoch }: ConversationState): Binding | undefined {
  return [binding, resumed].find((each) => each !== undefined && each.epoch === epoch);
}

/** The model that the chat chose for this agent with `/model`. */
export function modelChoice({ model }: ConversationState, agent: string): ConversationState["model"] {
  return model?.agent === agent ? model : undefined;
}

/**
 * The state under the new name of an agent that has been renamed: the bound name is gone, and this agent keeps its
 * sessions where that one did. A binding from before identities were stored gets the benefit of the doubt.
 */
export function followRename(
  state: ConversationState,
  agent: string,
  runtime: AgentRuntime,
): ConversationState {
  const { binding, model } = state;
  if (!binding || binding.agent === agent || runtime.identify?.(binding.agent) !== undefined) return state;
  const identity = runtime.identify?.(agent);
  if (identity === undefined || (binding.identity ?? identity) !== identity) return state;
  return {
    ...state,
    binding: { ...binding, agent },
    model: model?.agent === binding.agent ? { ...model, agent } : model,
  };
}

/** The binding of a session that was resumed from an older copy. Its next turn is told what it lacks. */
export function withoutLastTurns(
  { checkpoint, told, ...binding }: Binding,
  from: number | undefined,
): Binding {
  if (from === undefined) return binding;
  const first = Math.max(from, binding.since);
  return { ...binding, missedFrom: Math.min(first, binding.missedFrom ?? first) };
}

/** Some agents list their models only for a new session. */
export function knownModels({ models }: AgentSession, earlier: Binding | undefined): Binding["models"] {
  if (models?.available.length || !earlier?.models) return models;
  return { ...earlier.models, current: models?.current ?? earlier.models.current };
}

export function newSessionNotice(previous: Binding, { agent, project }: RunningTurn): string {
  if (previous.project !== project) {
    const place = project === undefined ? "outside the earlier project" : `in the project "${project}"`;
    return `This conversation now works ${place}, in a new session without the earlier history.`;
  }
  return previous.agent === agent
    ? "The agent could not restore this conversation's history, so this is a new session. It was given the last few messages."
    : `This conversation now goes to the agent "${agent}", in a new session without the earlier history.`;
}

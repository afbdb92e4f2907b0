import type { AgentAction, Answer, Question } from "@hooman/core";
import type { Preset } from "../presets/preset.ts";
import type { BackgroundWork } from "../turn/background.ts";
import type { PromptTurn } from "../turn/prompt-turn.ts";

/** A session, as far as the agent's requests need it. */
export interface ActiveSession {
  readonly conversation: string;
  readonly turn: PromptTurn | undefined;
  readonly background: BackgroundWork;
  permit(action: AgentAction, signal: AbortSignal): Promise<boolean>;
}

/** The running turn that an agent's request belongs to, and how to reach the person who started it. */
export interface RequestContext {
  readonly turn: PromptTurn;
  readonly preset: Preset | undefined;
  readonly signal: AbortSignal;
  permit(action: AgentAction): Promise<boolean>;
  ask(question: Question): Promise<Answer>;
}

import type {
  AgentFailure,
  AgentSession,
  Prompt as RouterPrompt,
  TurnResult,
  TurnUpdate,
} from "@hooman/core";

/** A router always gives `content`. A host that prompts a session itself may leave it out. */
export type Prompt = Omit<RouterPrompt, "content"> & { readonly content?: string };

export interface Session extends AgentSession {
  prompt(prompt: Prompt, report: (update: TurnUpdate) => void, signal: AbortSignal): Promise<TurnResult>;
}

export type Opening = { readonly state: "open"; readonly session: Session } | AgentFailure;

import * as z from "zod";
import type { Environment } from "./environment.ts";
import type { Serve } from "./program.ts";

/**
 * What a host needs to list, set up and run a channel. Keep it in a module without run-time imports, so that
 * listing the channels loads none of them.
 */
export interface ChannelDescription {
  /** As in `{ "channel": "telegram" }`. */
  readonly name: string;
  /** As a person would call it in a menu. */
  readonly title: string;
  /** A few words for `--help`. */
  readonly summary: string;
  /** The variable that lists who is admitted. */
  readonly allowVariable?: string;
  /** Where a person writes to get a pairing code. */
  readonly pairAt?: string;
  /** Where nobody pairs: the ids of the single people whom these values admit, of whom some may be operators. */
  readonly people?: (values: Environment) => string[];
  /** What is left to do on the platform once the variables are set. */
  readonly nextStep?: string | ((values: Environment) => string);
  /** The schema of each variable, which the server hands to `readEnvironment`. */
  loadVariables(): Promise<{ variables: Readonly<Record<string, z.ZodType>> }>;
  loadServer(): Promise<{ serve: Serve }>;
}

export interface SetupHint {
  /** What to ask a person for. The schema's description follows it as advice. Without it, nobody is asked. */
  readonly ask?: string;
  /** The answer may be empty. */
  readonly optional?: boolean;
  /** Typed unseen, and kept in `.env`. */
  readonly secret?: boolean;
  /** Made up for the person, who gives it to the platform. */
  readonly generated?: boolean;
}

/** How a guided set-up treats a variable: `z.string().register(setupHints, { ask: "The token", secret: true })`. */
export const setupHints: z.core.$ZodRegistry<SetupHint> = z.registry<SetupHint>();

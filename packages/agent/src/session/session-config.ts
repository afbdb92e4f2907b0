import type { SessionConfigOption } from "@agentclientprotocol/sdk";
import { RPC_CODE } from "@hooman/core";
import { fail } from "../errors.ts";
import { EFFORTS, type Effort, type Models, resolveModel } from "../providers/resolve-model.ts";

const SWITCH = new Map([
  ["true", "on"],
  ["false", "off"],
]);

/** What the client may set for a session. */
export interface SessionConfig {
  readonly mode: "agent" | "ask";
  /** The name of an entry of `llms`. */
  readonly model: string;
  readonly effort: Effort;
  readonly yolo: "off" | "on";
}

export const MODES = [
  { id: "agent", name: "Agent", description: "Runs commands and edits files, with permission" },
  { id: "ask", name: "Ask", description: "Reads and answers, and changes nothing" },
];

function valuesOf({ llms }: Models): Record<keyof SessionConfig, { value: string; name: string }[]> {
  const plain = (value: string): { value: string; name: string } => ({ value, name: value });
  return {
    mode: MODES.map(({ id, ...rest }) => ({ value: id, ...rest })),
    // A model can be chosen by its entry's name or by its id.
    model: llms.map(({ name, options }) => ({ value: name, name: String(options?.model ?? name) })),
    effort: EFFORTS.map(plain),
    yolo: ["off", "on"].map(plain),
  };
}

/** `booleans` is whether the client can show a switch. */
export function configOptions(
  config: SessionConfig,
  models: Models,
  booleans: boolean,
): SessionConfigOption[] {
  const values = valuesOf(models);
  const select = (id: keyof SessionConfig, name: string, category?: string): SessionConfigOption => ({
    type: "select",
    id,
    name,
    category,
    currentValue: config[id],
    options: values[id],
  });
  const yolo = "Run tools without asking";
  return [
    select("mode", "Mode", "mode"),
    ...(values.model.length > 0 ? [select("model", "Model", "model")] : []),
    select("effort", "Effort", "thought_level"),
    booleans
      ? { type: "boolean", id: "yolo", name: yolo, currentValue: config.yolo === "on" }
      : select("yolo", yolo),
  ];
}

/** Returns `config` with one option changed. Throws for an unknown option or value, or a model that is set up wrongly. */
export function setOption(
  config: SessionConfig,
  models: Models,
  id: string,
  given: string | boolean,
): SessionConfig {
  const all = valuesOf(models);
  if (!Object.hasOwn(all, id)) invalid(`There is no option "${id}"`, Object.keys(all));
  const offered = all[id as keyof SessionConfig];
  const wanted = (id === "yolo" && SWITCH.get(String(given))) || given;
  const { value } =
    offered.find(({ value }) => value === wanted) ??
    offered.find(({ name }) => name === wanted) ??
    invalid(
      `There is no ${id} "${given}"`,
      offered.map(({ value }) => value),
    );
  if (id === "model") resolveModel(models, value);
  return { ...config, [id]: value };
}

function invalid(problem: string, known: string[]): never {
  return fail(`${problem}: use ${known.join(", ")}.`, RPC_CODE.invalidParams);
}

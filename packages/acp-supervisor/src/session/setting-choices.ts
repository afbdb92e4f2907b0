import * as z from "zod";

/** The settings that an agent offers, by the ACP categories that name them. */
const CATEGORIES = { mode: "mode", model: "model", effort: "thought_level" } as const;

export type Setting = keyof typeof CATEGORIES;
export type SettingRequest = [method: string, params: object];

/** The settings in an agent's response, not yet validated. `models` predates config options, and Gemini sends it. */
export interface AdvertisedSettings {
  readonly configOptions?: unknown;
  readonly modes?: unknown;
  readonly models?: unknown;
}

/** One setting, whichever of the three methods changes it. */
export interface Choice {
  readonly current: string;
  readonly values: readonly { readonly value: string; readonly name?: string | null }[];
  request(value: string): SettingRequest;
}

const name = z.string().nullish();
const value = z.object({ value: z.string(), name });
const selectSchema = z.object({
  id: z.string(),
  currentValue: z.string(),
  options: z.array(z.union([value, z.object({ options: z.array(value) })])),
});
const modesSchema = z
  .object({ currentModeId: z.string(), availableModes: z.array(z.object({ id: z.string(), name })) })
  .transform(({ currentModeId: current, availableModes }) => {
    const values = availableModes.map(({ id, name }) => ({ value: id, name }));
    return { current, values, request: LEGACY_REQUESTS.mode };
  });
const modelsSchema = z
  .object({ currentModelId: z.string(), availableModels: z.array(z.object({ modelId: z.string(), name })) })
  .transform(({ currentModelId: current, availableModels }) => {
    const values = availableModels.map(({ modelId, name }) => ({ value: modelId, name }));
    return { current, values, request: LEGACY_REQUESTS.model };
  });

/** The values that the agent advertises for a setting. A malformed list counts as absent. */
export function choiceOf(advertised: AdvertisedSettings, setting: Setting): Choice | undefined {
  const { configOptions, modes, models } = advertised;
  const option = optionChoice(configOptions, setting);
  if (option) return option;
  if (setting === "mode" && modes) return modesSchema.safeParse(modes).data;
  return setting === "model" && models ? modelsSchema.safeParse(models).data : undefined;
}

export function listsNothing({ configOptions, modes, models }: AdvertisedSettings): boolean {
  return !configOptions && !modes && !models;
}

export function optionRequest(configId: string, value: string): SettingRequest {
  return ["session/set_config_option", { configId, value }];
}

/** The methods from before config options. There is none for the effort. */
export const LEGACY_REQUESTS = {
  mode: (modeId: string): SettingRequest => ["session/set_mode", { modeId }],
  model: (modelId: string): SettingRequest => ["session/set_model", { modelId }],
};

export function optionChoice(configOptions: unknown, setting: Setting): Choice | undefined {
  if (!Array.isArray(configOptions)) return undefined;
  const selects = configOptions.filter((option) => option?.type === "select");
  const found =
    selects.find(({ id }) => id === setting) ??
    selects.find(({ category }) => category === CATEGORIES[setting]);
  const option = found === undefined ? undefined : selectSchema.safeParse(found).data;
  if (!option) return undefined;
  const offered = option.options.flatMap((item) => ("options" in item ? item.options : [item]));
  const idOf = (short: string): string =>
    offered.find(({ value }) => shortId(value) === short)?.value ?? short;
  return {
    current: shortId(option.currentValue),
    values: offered.map(({ value, name }) => ({ value: shortId(value), name })),
    request: (value) => optionRequest(option.id, idOf(value)),
  };
}

/** Copilot names its modes by addresses such as `…/session-modes#plan`, and a person writes `plan`. */
export function shortId(id: string): string {
  return String(id).replace("https://agentclientprotocol.com/protocol/session-modes#", "");
}

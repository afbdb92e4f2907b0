import { type Config, ConfigError } from "@hooman/config";
import { modelsOf } from "./entries.ts";

/**
 * Checks that a `usd` budget can count every model of the built-in agent, since `/model` can pick any.
 * It is apart from `checkConfig` because the table of prices is loaded only when it is needed.
 * @throws {ConfigError} naming the model and the fix.
 */
export async function checkPrices(config: Config): Promise<void> {
  const { agent, agents, routes, budgets, paths } = config;
  const budget = budgets.findIndex(({ usd }) => usd !== undefined);
  const used = [agent, ...routes.flatMap((route) => route.agent ?? [])].map((name) => agents[name]);
  const builtin = used.find((entry) => entry?.preset === "builtin");
  if (budget === -1 || !builtin) return;
  const { unpricedModels } = await import("@hooman/agent/prices");
  const problems = (await unpricedModels(modelsOf(config, builtin.env))).map(
    (name) =>
      `${paths.config}: budgets[${budget}].usd cannot be enforced, because the model "${name}" has no known price. ` +
      'Add "price": { "input": N, "output": N } to its options, in USD for a million tokens.',
  );
  if (problems.length > 0) throw new ConfigError(problems);
}

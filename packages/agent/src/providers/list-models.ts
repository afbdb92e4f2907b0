import { hasCode, messageOf } from "@hooman/core";
import * as z from "zod";
import { providerRequest } from "./provider-request.ts";
import { type Model, type Models, resolveModel } from "./resolve-model.ts";

const listing = z.union([
  z.object({ data: z.array(z.object({ id: z.string() })) }).transform(({ data }) => data.map(({ id }) => id)),
  z
    .object({ models: z.array(z.object({ name: z.string() })) })
    .transform(({ models }) => models.map(({ name }) => name.replace(/^models\//, ""))),
]);

/**
 * Asks the provider of one of `llms` for its models, which proves the address and the key at no cost.
 * A provider that keeps no such list gives an empty one.
 */
export async function listModels(models: Models, llm: string): Promise<string[]> {
  const model = resolveModel(models, llm);
  // OpenRouter lists its models for anyone.
  if (model.kind === "openrouter") await get(model, "/key");
  return listing.safeParse(await get(model, "/models")).data ?? [];
}

async function get(model: Model, path: string): Promise<unknown> {
  const { provider, connection } = model;
  const { host } = new URL(connection.baseURL);
  const response = await providerRequest(model, connection.baseURL + path, AbortSignal.timeout(15_000)).catch(
    (cause) => {
      const why = hasCode(cause.cause, "proxy_failed")
        ? ` ${messageOf(cause.cause).replace(/\.?$/, ".")}`
        : "";
      throw new Error(
        `${host} cannot be reached.${why} Check the network, and the address of the provider "${provider}".`,
        { cause },
      );
    },
  );
  // A body that is not JSON holds no list.
  const body = await response.json().catch(() => undefined);
  // Google answers a bad key with 400.
  if ([400, 401, 403].includes(response.status)) {
    throw new Error(
      `${host} refused the key (HTTP ${response.status}). Check the key of the provider "${provider}".`,
    );
  }
  return body;
}

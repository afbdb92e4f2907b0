import { join } from "node:path";
import { isSecretSetting } from "@hooman/core";
import {
  type Fields,
  fieldsAt,
  homeOf,
  parseSettings,
  pick,
  readSettings,
  readText,
  textAt,
  textsAt,
} from "../own-files.ts";
import type { Environment, ModelAccess, SwapKey } from "../preset.ts";
import { VENDORS } from "../vendors.ts";
import { NO_PLUGIN_INSTALL, OFFLINE, readConfig } from "./config.ts";

export function modelAccess(env: Environment, swap: SwapKey): ModelAccess {
  const config = readConfig(env);
  const under = (variable: string, usual: string, file: string): string =>
    join(env[variable] || join(homeOf(env), usual), "opencode", file);
  const logins = parseSettings(
    env.OPENCODE_AUTH_CONTENT ?? readText(under("XDG_DATA_HOME", ".local/share", "auth.json")),
  );
  const recent = [readSettings(under("XDG_STATE_HOME", ".local/state", "model.json")).recent].flat()[0];
  const lastUsed =
    textAt(recent, "providerID") && `${textAt(recent, "providerID")}/${textAt(recent, "modelID")}`;
  const model = textAt(config, "model") ?? lastUsed;

  const provider: Record<string, Fields> = {};
  const names = [fieldsAt(config, "provider"), logins, VENDORS].flatMap(Object.keys);
  for (const name of new Set(names)) {
    const own = fieldsAt(config, "provider", name);
    const variables = Array.isArray(own.env) ? own.env : (VENDORS[name]?.keys ?? []);
    const key =
      textAt(own, "options", "apiKey") ??
      (textAt(logins, name, "type") === "api" ? textAt(logins, name, "key") : undefined) ??
      variables.map((variable) => env[variable]).find(Boolean);
    const address = textAt(own, "options", "baseURL") ?? textAt(own, "api");
    const url = address ?? VENDORS[name]?.url;
    // A server of the user's own may need no key.
    if (!url || !(key || (address && !(name in logins)))) continue;
    const inside = swap({ url, key, headers: textsAt(own, "options", "headers") });
    provider[name] = {
      ...withoutSecrets(pick(own, "npm", "name", "models", "whitelist", "blacklist")),
      options: { ...withoutSecrets(fieldsAt(own, "options")), baseURL: inside.url, apiKey: inside.key },
    };
  }
  const needed = model?.split("/")[0];
  if (needed ? !provider[needed] : Object.keys(provider).length === 0) {
    throw new Error(
      `opencode's login${needed ? ` to "${needed}"` : ""} would have to be in the sandbox. Give the provider an \`apiKey\` and a \`baseURL\` under \`options\` in opencode.json.`,
    );
  }
  const small = textAt(config, "small_model");
  const settings = {
    model,
    small_model: provider[small?.split("/")[0] ?? ""] && small,
    provider,
    enabled_providers: Object.keys(provider),
    share: "disabled",
  };
  const files = Object.entries({ ...NO_PLUGIN_INSTALL, "opencode.json": JSON.stringify(settings) });
  return {
    env: OFFLINE,
    home: Object.fromEntries(files.map(([name, text]) => [`.config/opencode/${name}`, text])),
  };
}

function withoutSecrets(fields: Fields): Fields {
  const keep = (key: string, value: unknown): unknown =>
    key === "headers" || (typeof value === "string" && isSecretSetting(key)) ? undefined : value;
  return JSON.parse(JSON.stringify(fields, keep));
}

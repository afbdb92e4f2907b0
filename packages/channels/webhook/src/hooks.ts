import { type Path, parsePath } from "@hooman/channel-protocol";
import { type Environment, PermanentError, readEnvironment } from "@hooman/channel-protocol/server";
import * as z from "zod";
import { type Filter, filterSchema } from "./filter.ts";
import { variables } from "./settings.ts";

export interface Hook {
  /** As it is in the URL: `WEBHOOK_BUILD_FAILED_SECRET` makes `build-failed`. */
  readonly name: string;
  readonly secret: string;
  readonly prompt: string;
  /** Where in the payload the conversation is named. */
  readonly session: readonly Path[];
  readonly filter: Filter;
}

const HOOK_VARIABLE = /^WEBHOOK_([A-Z0-9_]+)_(?:SECRET|PROMPT|SESSION|FILTER)$/;
const SHORTEST_SECRET = 16;
const ADVICE = "Make one with: openssl rand -hex 32";

/** Every hook that any variable names, by name. A hook without a secret is an error. */
export function readHooks(env: Environment): Map<string, Hook> {
  const keys = new Set(Object.keys(env).flatMap((variable) => HOOK_VARIABLE.exec(variable)?.[1] ?? []));
  if (keys.size === 0) {
    throw new PermanentError(
      `There is no hook. Set WEBHOOK_<NAME>_SECRET, such as WEBHOOK_DEPLOY_SECRET. ${ADVICE}`,
    );
  }
  // A misspelt prompt or session would otherwise be ignored.
  const known = [...keys].flatMap((key) =>
    ["SECRET", "PROMPT", "SESSION", "FILTER"].map((suffix) => `WEBHOOK_${key}_${suffix}`),
  );
  const names = [...known, ...Object.keys(variables)];
  readEnvironment(env, Object.fromEntries(names.map((name) => [name, z.string().optional()])), {
    complete: true,
  });
  return new Map([...keys].map((key) => readHook(env, key)).map((hook) => [hook.name, hook]));
}

function readHook(env: Environment, key: string): Hook {
  const read = <T>(suffix: string, schema: z.ZodType<T>): T => {
    const variable = `WEBHOOK_${key}_${suffix}`;
    return readEnvironment(env, { [variable]: schema })[variable] as T;
  };
  const name = key.toLowerCase().replaceAll("_", "-");
  const secret = z.string().min(SHORTEST_SECRET, `expected ${SHORTEST_SECRET} characters or more. ${ADVICE}`);
  return {
    name,
    secret: read("SECRET", secret.describe(`Every hook needs a secret. ${ADVICE}`)),
    prompt: read(
      "PROMPT",
      z.string().default(`The webhook "${name}" was called. Its payload is in the event.`),
    ),
    session: read("SESSION", z.string().default(""))
      .split(",")
      .map((path) => parsePath(path.trim()))
      .filter((path) => path !== undefined),
    filter: read("FILTER", filterSchema),
  };
}

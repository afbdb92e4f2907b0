import { createPrivateKey, type KeyObject } from "node:crypto";
import {
  type Environment,
  listVariable,
  PermanentError,
  portVariable,
  readEnvironment,
  setupHints,
  urlVariable,
  webhookSettings,
} from "@hooman/channel-protocol/server";
import * as z from "zod";

export type Login = { readonly token: string } | { readonly app: string; readonly key: KeyObject };

const text = () => z.string().optional();
/** It may be pasted as the repository's address. */
const repository = z
  .string()
  .transform((typed) => typed.replace(/^(https?:\/\/[^/]+\/|git@[^:]+:)|(\.git)?\/?$/g, ""))
  .refine(
    (name) => /^[\w-]+\/(?!\.\.?$)[\w.-]+$/.test(name),
    "expected repositories such as acme/app, each by its whole name",
  );
const admitted = z
  .string()
  .toLowerCase()
  .transform((typed) => typed.replace(/^@/, ""))
  .refine(
    (entry) => /^(\*|role:(triage|write|maintain|admin)|(app\/)?[\w-]+)$/.test(entry),
    "expected logins, app/NAME, role:triage, role:write, role:maintain, role:admin or *",
  );

export const variables = {
  GITHUB_TOKEN: text().register(setupHints, {
    ask: "A token of the agent's own account. Leave it empty if GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY are set",
    secret: true,
    optional: true,
  }),
  GITHUB_APP_ID: text(),
  GITHUB_APP_PRIVATE_KEY: text().register(setupHints, { secret: true }),
  GITHUB_REPOS: z
    .string()
    .pipe(listVariable(repository) as z.ZodType<string[], string>)
    .refine((names) => names.length > 0, "expected at least one repository")
    .describe("List them with commas between, such as acme/app,acme/site.")
    .register(setupHints, { ask: "The repositories to follow" }),
  // A list loses its brackets, which would turn the app `renovate[bot]` into the person `renovatebot`.
  GITHUB_ALLOW: z
    .string()
    .default("role:write")
    .transform((list) => list.replace(/@?([\w-]+)\[bot\]/gi, "app/$1"))
    .pipe(listVariable(admitted) as z.ZodType<string[], string>),
  GITHUB_SHARED: listVariable(repository),
  // What people paste is often the site's own address.
  GITHUB_API_URL: urlVariable()
    .transform((url) => url.replace(/^https:\/\/(www\.)?github\.com(\/.*)?$/, "https://api.github.com"))
    .default("https://api.github.com"),
  GITHUB_POLL_SECONDS: z.coerce.number().positive().max(3600).default(30),
  GITHUB_WEBHOOK_SECRET: text().register(setupHints, { secret: true }),
  GITHUB_WEBHOOK_PORT: portVariable().optional(),
  GITHUB_WEBHOOK_HOST: text(),
};

export function readSettings(env: Environment) {
  const given = readEnvironment(env, variables, { complete: true });
  const webhook = webhookSettings(given, "GITHUB_WEBHOOK", 8790);
  const repos = new Map(given.GITHUB_REPOS.map((name) => [name.toLowerCase(), name]));
  const shared = given.GITHUB_SHARED.map((name) => {
    const listed = repos.get(name.toLowerCase());
    if (!listed) throw new PermanentError(`GITHUB_SHARED names ${name}. Add it to GITHUB_REPOS as well.`);
    return listed;
  });
  return {
    url: given.GITHUB_API_URL,
    login: loginOf(given.GITHUB_TOKEN, given.GITHUB_APP_ID, given.GITHUB_APP_PRIVATE_KEY),
    repos: [...repos.values()],
    shared,
    allow: given.GITHUB_ALLOW,
    pollMs: given.GITHUB_POLL_SECONDS * 1000,
    webhook,
  };
}

function loginOf(token?: string, app?: string, pem?: string): Login {
  if (token && (app || pem))
    throw new PermanentError("Both GITHUB_TOKEN and an app's credentials are set. Remove one of them.");
  if (token) return { token };
  if (!app || !pem)
    throw new PermanentError("Set GITHUB_TOKEN, or else GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY.");
  try {
    return { app, key: createPrivateKey(pem.replaceAll("\\n", "\n")) };
  } catch {
    // OpenSSL's own words would not help.
    throw new PermanentError(
      "GITHUB_APP_PRIVATE_KEY is not a private key. Give it the whole text of the app's .pem file.",
    );
  }
}

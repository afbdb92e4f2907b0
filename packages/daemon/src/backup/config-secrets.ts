import { readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { type Edit, editConfigFile, readConfigFile } from "@hooman/config";
import { findSecrets, isSecretSetting } from "@hooman/core";

const WITHOUT_SECRETS = [
  "$schema",
  "people",
  "groups",
  "routes",
  "permissions",
  "budgets",
  "projects",
  "sandbox",
  "daemon",
];
const REFERENCE = /\$\{[^}]*?(?::-([^}]*))?\}/g;
const STRING_OR_COMMENT = /"(?:[^"\\]|\\.)*"|\/\/.*|\/\*[\s\S]*?\*\//g;

/** Replaces each secret that is written out in a configuration file by a variable, and says which. */
export function replaceSecrets(file: string): string[] {
  const sections = Object.entries(readConfigFile(file)).filter(([key]) => !WITHOUT_SECRETS.includes(key));
  const settings = Object.fromEntries(sections);
  const secrets = findSecrets(settings);
  const edits: Edit[] = [];
  const replaced: string[] = [];
  for (const [key, value] of textsIn(settings, [])) {
    const literal = value.replace(REFERENCE, "$1");
    const isNamedSo = literal === value && value !== "" && isSecretSetting(String(key.at(-1)));
    if (!isNamedSo && !secrets.some((secret) => literal.includes(secret))) continue;
    const variable = key.join("_").toUpperCase().replace(/\W/g, "_");
    edits.push([key, `\${${variable}}`]);
    replaced.push(`${key.join(".")} in ${basename(file)}. Set ${variable} in .env.`);
  }
  editConfigFile(file, edits);
  const withoutSecrets = (comment: string): string =>
    [...secrets, ...findSecrets({ comment })].reduce(
      (text, secret) => text.replaceAll(secret, "[redacted]"),
      comment,
    );
  const text = readFileSync(file, "utf8");
  writeFileSync(
    file,
    text.replace(STRING_OR_COMMENT, (token) => (token.startsWith('"') ? token : withoutSecrets(token))),
  );
  return replaced;
}

function textsIn(value: unknown, key: Edit[0]): [key: Edit[0], text: string][] {
  if (typeof value === "string") return [[key, value]];
  return Object.entries(value ?? {}).flatMap(([name, item]) =>
    textsIn(item, [...key, Array.isArray(value) ? Number(name) : name]),
  );
}

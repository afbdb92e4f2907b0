// With DISCORD_OPENAPI set to the path of `specs/openapi.json` from discord/discord-api-spec, the fake also holds every
// request and response to that description.
import { readFileSync } from "node:fs";
import { Ajv2020 } from "ajv/dist/2020.js";

const file = process.env.DISCORD_OPENAPI;
const description = file && JSON.parse(readFileSync(file, "utf8"));
// As of July 2026 it lacks the reference of a forward, which Discord's manual has.
description?.components?.schemas.MessageReferenceType.oneOf.push({ const: 1 });
const ajv =
  description && new Ajv2020({ strict: false, validateFormats: false }).addSchema(description, "api");

function check(what: string, pointer: string[], value: unknown): void {
  const escaped = pointer.map((part) => encodeURIComponent(part.replaceAll("/", "~1")));
  const validate = ajv.getSchema(`api#/${escaped.join("/")}`);
  if (!validate(value)) throw new Error(`${what} breaks the description: ${ajv.errorsText(validate.errors)}`);
}

export function checkSchema(name: string, value: unknown): void {
  if (ajv) check(name, ["components", "schemas", name], value);
}

export function checkExchange({ method, path, query, body, status, result }): void {
  if (!ajv) return;
  const [what, verb] = [`${method} ${path}`, method.toLowerCase()];
  const route = Object.keys(description.paths)
    .filter((each) => new RegExp(`^${each.replace(/\{\w+\}/g, "[^/]+")}$`).test(path))
    .sort((a, b) => a.split("{").length - b.split("{").length)[0];
  const operation = description.paths[route]?.[verb];
  if (!operation) throw new Error(`${what} is not in the description.`);
  const at = ["paths", route, verb];
  const json = ["content", "application/json", "schema"];
  for (const [name, value] of Object.entries<string>(query)) {
    const index = operation.parameters?.findIndex((each) => each.name === name) ?? -1;
    if (index === -1) throw new Error(`${what} takes no ${name}.`);
    check(
      `${what}?${name}`,
      [...at, "parameters", `${index}`, "schema"],
      name === "limit" ? Number(value) : value,
    );
  }
  if (body) check(what, [...at, "requestBody", ...json], body);
  if (status >= 400) checkSchema(status === 429 ? "RatelimitedResponse" : "ErrorResponse", result);
  else if (!operation.responses[status]) throw new Error(`${what} never answers ${status}.`);
  else if (result) check(`The answer to ${what}`, [...at, "responses", `${status}`, ...json], result);
}

import { matchesPattern, serverSlug } from "@hooman/core";
import { type Findings, type Place, suggest, within } from "../problem.ts";
import type { Settings } from "../schema/settings.ts";

/** A misspelt server would let events slip past the route that was meant to confine them. */
export function checkServerNames(
  settings: Settings,
  configured: readonly string[],
  builtIn: readonly string[],
  file: Place,
  findings: Findings,
): void {
  const servers = [...configured, ...builtIn];
  const missing = (name: string, place: Place, known = servers): void =>
    findings.fail(place, `no server is called "${name}". ${suggest(name, known)}`);

  for (const [index, { match, escalateTo, tools = [] }] of settings.routes.entries()) {
    const route = within(file, "routes", index);
    const pattern = match.server;
    if (pattern !== undefined && !servers.some((server) => matchesPattern(pattern, server))) {
      missing(pattern, within(route, "match", "server"));
    }
    if (escalateTo && !servers.includes(escalateTo.server)) {
      missing(escalateTo.server, within(route, "escalateTo", "server"));
    }
    const slugs = [...configured, ...builtIn.filter((name) => name !== "local")].map(serverSlug);
    for (const [position, tool] of tools.entries()) {
      const [prefix = "", rest] = tool.split("__");
      const named = (slug: string): boolean => tool.startsWith(`${slug}__`) || matchesPattern(prefix, slug);
      if (rest !== undefined && !slugs.some(named)) missing(prefix, within(route, "tools", position), slugs);
    }
  }
  for (const [index, operator] of settings.permissions.operators.entries()) {
    if (!servers.some((server) => operator.startsWith(`${server}:`))) {
      missing(operator.slice(0, operator.indexOf(":")), within(file, "permissions", "operators", index));
    }
  }
}

export function checkNamedLists(settings: Settings, file: Place, findings: Findings): void {
  for (const list of ["providers", "llms", "routes"] as const) {
    const seen = new Set<string | undefined>();
    for (const [index, { name }] of settings[list].entries()) {
      if (name !== undefined && seen.has(name)) {
        findings.fail(
          within(file, list, index, "name"),
          `"${name}" is taken by an earlier entry. Rename one.`,
        );
      }
      seen.add(name);
    }
  }
  const providers = settings.providers.map(({ name }) => name);
  for (const [index, { provider }] of settings.llms.entries()) {
    if (providers.includes(provider)) continue;
    const place = within(file, "llms", index, "provider");
    findings.fail(place, `no entry of "providers" is called "${provider}". ${suggest(provider, providers)}`);
  }
}

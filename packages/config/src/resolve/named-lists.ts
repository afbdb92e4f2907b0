import { type Findings, type Place, suggest, within } from "../problem.ts";
import type { Settings } from "../schema/settings.ts";

/** Checks that names are unique, and that each model has its provider. */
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
  const [, second] = [...settings.llms.keys()].filter((index) => settings.llms[index]?.default);
  if (second !== undefined)
    findings.fail(within(file, "llms", second, "default"), "is set on an earlier entry too. Keep it on one.");
  const providers = settings.providers.map(({ name }) => name);
  for (const [index, { provider }] of settings.llms.entries()) {
    if (providers.includes(provider)) continue;
    const place = within(file, "llms", index, "provider");
    findings.fail(place, `no entry of "providers" is called "${provider}". ${suggest(provider, providers)}`);
  }
}

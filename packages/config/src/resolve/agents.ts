import { type Findings, type Place, suggest, within } from "../problem.ts";
import { type AgentConfig, PRESETS, type Settings } from "../schema/settings.ts";
import { resolveLaunch } from "./servers.ts";
import type { Variables } from "./variables.ts";

interface Choice {
  readonly file: Place;
  /** The name given with `--agent`. */
  readonly flag?: string;
  /** Whether real people might be writing, whom `echo` must not answer unasked. */
  readonly hasServers: boolean;
  readonly needed: boolean;
}

/** Every agent that can be asked for, by name, and the name of the default one. */
export function resolveAgents(
  settings: Settings,
  { file, flag, hasServers, needed }: Choice,
  variables: Variables,
  findings: Findings,
): { agent: string; agents: Record<string, AgentConfig> } {
  const agents = new Map<string, AgentConfig>();
  const report = needed ? "fail" : "warn";

  function define(name: string, entry: AgentConfig, place: Place): string {
    const preset = entry.preset ?? (entry.command === undefined ? presetNamed(name) : undefined);
    if (!preset && entry.command === undefined) {
      findings.fail(place, `needs a "command", or a "preset": one of ${PRESETS.join(", ")}.`);
    }
    if (preset === "builtin" && settings.llms.length === 0) {
      findings[report](
        place,
        'the built-in agent needs a model. Add "providers" and "llms", or run `hooman init`.',
      );
    }
    agents.set(name, { ...entry, ...(preset && { preset }), ...resolveLaunch(entry, file, variables) });
    return name;
  }

  function refer(name: string, place: Place): string {
    if (agents.has(name)) return name;
    if (presetNamed(name)) return define(name, {}, place);
    findings.fail(
      place,
      `no agent is called "${name}". ${suggest(name, [...new Set([...agents.keys(), ...PRESETS])])}`,
    );
    return name;
  }

  for (const [name, entry] of Object.entries(settings.agents))
    define(name, entry, within(file, "agents", name));
  for (const [index, route] of settings.routes.entries()) {
    if (route.agent !== undefined) refer(route.agent, within(file, "routes", index, "agent"));
  }

  const place = within(file, "agent");
  let chosen = settings.agent ?? (settings.llms.length > 0 ? "builtin" : undefined);
  if (typeof chosen === "object") {
    let name: string = chosen.preset ?? "default";
    while (agents.has(name)) name = `default-${name}`;
    chosen = define(name, chosen, place);
  }
  if (flag === undefined && chosen === undefined && hasServers) {
    const names = [...new Set([...agents.keys(), ...PRESETS])].join(", ");
    findings[report](
      place,
      `is missing, and servers are configured. Run \`hooman init\`, or set "agent" to one of: ${names}.`,
    );
  }
  const agent =
    flag === undefined ? refer(chosen ?? "echo", place) : refer(flag, { file: "--agent", key: [] });
  return { agent, agents: Object.fromEntries(agents) };
}

function presetNamed(name: string): AgentConfig["preset"] {
  return PRESETS.find((preset) => preset === name);
}

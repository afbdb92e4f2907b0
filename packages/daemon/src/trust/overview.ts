import type { Config } from "@hooman/config";
import type { AgentPlaces } from "@hooman/dashboard/model";
import type { Placement } from "./placement.ts";
import type { Trust } from "./trust.ts";

/** Who runs where, for each agent in use and again for each route that has a `sandbox` of its own. */
export function placesOf(trust: Trust, config: Config): AgentPlaces[] {
  const used = new Set([config.agent, ...config.routes.flatMap(({ agent }) => agent ?? [])]);
  const cases = [
    ...[...used].map((agent) => ({ agent, route: undefined, settings: {} })),
    ...config.routes.flatMap((route, index) =>
      route.sandbox === undefined
        ? []
        : { agent: route.agent ?? config.agent, route: route.name ?? `routes[${index}]`, settings: route },
    ),
  ];
  return cases.flatMap(({ agent, route, settings }) => {
    const entry = config.agents[agent];
    if (!entry || entry.preset === "echo") return [];
    const place = (role: "operator" | "member"): Placement =>
      trust.placementOf(agent, entry, { role, operatorsOnly: role === "operator", route: settings });
    const [operators, others] = [place("operator"), place("member")];
    return {
      agent,
      route,
      operators: operators.where,
      others: others.where,
      why: "why" in others ? others.why : undefined,
    };
  });
}

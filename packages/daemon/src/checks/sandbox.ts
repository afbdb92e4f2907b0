import { sandboxObstacle } from "@hooman/acp-supervisor";
import type { AgentConfig, Environment } from "@hooman/config";
import { describePlaces } from "@hooman/dashboard/model";
import { whyNoSandbox as whyNotOnThisMachine } from "@hooman/workspace";
import type { DaemonStatus } from "../status.ts";
import { type Finding, ok, problem, warning } from "./finding.ts";

/** Why this agent cannot have a sandbox on this machine, with the fix. */
export function whyNoSandbox(agent: AgentConfig, env: Environment): string | undefined {
  return whyNotOnThisMachine(env) ?? sandboxObstacle(agent, env);
}

/** Who runs where. A missing sandbox matters only once a channel can bring someone who is no operator. */
export function checkSandboxes({ places = [], servers }: DaemonStatus): Finding[] {
  const hasChannels = servers.some(({ channel }) => channel);
  return places.map((place) => {
    const { operators, others, why } = place;
    const matters = hasChannels || operators !== "host";
    const rate = !why || !matters ? ok : others === "nowhere" ? problem : warning;
    return rate("sandbox", [describePlaces(place), why].filter(Boolean).join(" "));
  });
}

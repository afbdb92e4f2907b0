// Where a turn's agent runs: the table in docs/trust.md, as a pure function.
import { cannotSwitchOff } from "@hooman/acp-supervisor";
import type { AgentConfig, Config, RouteConfig, SandboxConfig } from "@hooman/config";
import type { Role } from "@hooman/core";

export type SandboxOptions = Exclude<SandboxConfig, false>;

/** `off` lists the kinds of the agent's own actions that are switched off. */
export type Placement =
  /** `by` is why: only operators have written, `sandbox` is false, or the agent is the owner's own program. */
  | {
      readonly where: "host";
      readonly by: "operators" | "setting" | "no preset";
      readonly off: readonly string[];
    }
  | { readonly where: "sandbox"; readonly options: SandboxOptions; readonly off: readonly string[] }
  /** The agent has no tools of its own, so it needs no sandbox. */
  | { readonly where: "anywhere"; readonly options: SandboxOptions }
  /** A sandbox cannot be had, so it runs on the host with only the proxy's tools. */
  | { readonly where: "proxy-only"; readonly why: string }
  | { readonly where: "nowhere"; readonly why: string };

export interface Asker {
  readonly role: Role;
  /** Every message of the conversation's session came from an operator. */
  readonly operatorsOnly: boolean;
  readonly route: Pick<RouteConfig, "sandbox" | "approvers" | "permissions">;
}

/** What is known of the machine and of the agent. */
export interface Circumstances {
  /** The kinds of action that a deny rule forbids altogether. */
  readonly denied: readonly string[];
  /** The agent has been seen to act for a non-operator without asking. */
  readonly actsUnasked: boolean;
  /** Why the agent cannot be put in a sandbox, with the fix. It is asked only if one is needed. */
  obstacle(): string | undefined;
}

/** A guest may still look around. */
const CHANGING_KINDS = ["execute", "edit", "delete", "move"];

/** The `sandbox` setting that applies. The one at the top puts no program of the owner's own in a sandbox. */
function nearestSetting(
  config: Pick<Config, "sandbox">,
  agent: AgentConfig,
  route: Asker["route"],
): SandboxConfig | undefined {
  const top = agent.preset || config.sandbox === false ? config.sandbox : undefined;
  return route.sandbox ?? agent.sandbox ?? top;
}

export function placementOf(
  config: Pick<Config, "sandbox">,
  [name, agent]: readonly [string, AgentConfig],
  { role, operatorsOnly, route }: Asker,
  { denied, actsUnasked, obstacle }: Circumstances,
): Placement {
  const setting = nearestSetting(config, agent, route);
  if (setting === false) return { where: "host", by: "setting", off: denied };
  if (!agent.preset && setting === undefined) {
    if (!actsUnasked || role === "operator") return { where: "host", by: "no preset", off: denied };
    const why = `The agent "${name}" has run a command or written a file without asking, so it serves only operators. Give its entry "sandbox": true to confine it, or "sandbox": false to trust everyone with it.`;
    return { where: "nowhere", why };
  }

  const options = setting ?? {};
  if (operatorsOnly && !options.operators) return { where: "host", by: "operators", off: denied };
  if (agent.preset === "echo") return { where: "anywhere", options };
  const why = obstacle();
  if (why === undefined) {
    const isLimited = role === "guest" && route.approvers === undefined;
    return {
      where: "sandbox",
      options,
      off: isLimited ? [...new Set([...denied, ...CHANGING_KINDS])] : denied,
    };
  }
  const stubborn = cannotSwitchOff(agent, "all");
  if (stubborn === undefined) return { where: "proxy-only", why };
  return {
    where: "nowhere",
    why: `The agent "${name}" needs a sandbox here, and cannot have one. ${why} ${stubborn}`,
  };
}

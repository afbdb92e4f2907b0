import type { Place } from "../problem.ts";
import type { SandboxConfig } from "../schema/sandbox.ts";
import type { Settings } from "../schema/settings.ts";
import type { Variables } from "./variables.ts";

/** Makes the paths of every `sandbox` setting absolute. */
export function resolveSandboxes<T extends Pick<Settings, "sandbox" | "agents" | "routes">>(
  settings: T,
  file: Place,
  variables: Variables,
): T {
  function resolved<Holder extends { sandbox?: SandboxConfig }>(holder: Holder): Holder {
    const { sandbox } = holder;
    if (!sandbox) return holder;
    const lists = (["read", "write"] as const).flatMap((key) =>
      sandbox[key] ? [[key, sandbox[key].map((path) => variables.path(path, file))]] : [],
    );
    return { ...holder, sandbox: { ...sandbox, ...Object.fromEntries(lists) } };
  }
  const agents = Object.entries(settings.agents).map(([name, agent]) => [name, resolved(agent)]);
  return { ...resolved(settings), agents: Object.fromEntries(agents), routes: settings.routes.map(resolved) };
}

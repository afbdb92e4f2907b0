import { PRESETS } from "@hooman/acp-supervisor";
import type { Config } from "@hooman/config";
import type { DaemonStatus } from "../status.ts";
import { modelsOf } from "../wiring/entries.ts";
import { type Finding, ok, problem } from "./finding.ts";
import type { Probe } from "./probe.ts";
import { whereItIs } from "./programs.ts";

/** One at a time, since each may take hundreds of megabytes. */
export async function checkAgents(config: Config, status: DaemonStatus, probe: Probe): Promise<Finding[]> {
  const findings: Finding[] = [];
  for (const [name, { command, preset, env }] of Object.entries(config.agents)) {
    const subject = `agent ${name}`;
    const inDaemon = status.agents.find((agent) => agent.name === name && agent.state === "down")?.detail;
    const here = await probe.tryAgent(name);
    if (here) {
      const program = command ?? (preset && PRESETS[preset].program?.command);
      const found = program && whereItIs(program, config.environment, env);
      findings.push(problem(subject, [here, found].filter(Boolean).join(" ")));
    } else if (inDaemon) {
      const fix =
        "It starts from this shell, so the daemon may lack its PATH or a key: run `hooman service install` again, or restart the daemon from here.";
      findings.push(problem(subject, `In the running daemon: ${inDaemon} ${fix}`));
    } else {
      const untried = preset === "echo" ? "" : " No prompt was sent: `hooman send hello` tries its model.";
      findings.push(ok(subject, `It starts and opens a session.${untried}`));
    }
  }
  if (Object.values(config.agents).some(({ preset }) => preset === "builtin"))
    findings.push(...(await checkModels(config)));
  return findings;
}

async function checkModels(config: Config): Promise<Finding[]> {
  const { listModels } = await import("@hooman/agent/list-models");
  const checks = config.llms.map(({ name }) =>
    listModels(modelsOf(config), name).then(
      () => ok(`model ${name}`, "Its provider answers."),
      (error: Error) => problem(`model ${name}`, error.message),
    ),
  );
  return Promise.all(checks);
}

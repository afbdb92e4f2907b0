import { statSync } from "node:fs";
import type { Config } from "@hooman/config";
import { messageOf, Redactor } from "@hooman/core";
import { connect, isRunning } from "../api/client.ts";
import { checkAgents } from "./agents.ts";
import { type Finding, ok, problem, warning } from "./finding.ts";
import { type ProbeOptions, probe, settledStatus } from "./probe.ts";
import { checkSandboxes } from "./sandbox.ts";
import { checkNodes, checkServers, checkStore } from "./servers.ts";
import { checkTranscription } from "./transcription.ts";

/** Checks a home's files, its store, and each server and agent. It reports what it finds as it goes. */
export async function diagnose(options: ProbeOptions, onFinding: (finding: Finding) => void): Promise<void> {
  const redactor = new Redactor(options.config.secrets);
  function report(...findings: Finding[]): void {
    // A server's last words may quote its token.
    for (const finding of findings) onFinding({ ...finding, text: redactor.hide(finding.text) });
  }
  report(...checkFiles(options.config));
  report(...(await checkTranscription(options.config)));
  await checkRunning(options, report).catch((error: unknown) => report(problem("state", messageOf(error))));
}

function checkFiles({ paths, configured, warnings }: Config): Finding[] {
  const mode = (path: string): number => statSync(path, { throwIfNoEntry: false })?.mode ?? 0;
  const exposed = mode(paths.dotenv) & 0o044 && mode(paths.home) & 0o011;
  return [
    configured
      ? ok("config", `${paths.home} is valid.`)
      : warning("config", `${paths.home} holds none. Run \`hooman init\`.`),
    ...warnings.map((text) => warning("config", text)),
    ...(exposed ? [problem("secrets", `Other users can read them. Run \`chmod 600 ${paths.dotenv}\`.`)] : []),
  ];
}

async function checkRunning(options: ProbeOptions, report: (...found: Finding[]) => void): Promise<void> {
  const { config } = options;
  const { paths, servers } = config;
  // A second copy of a server would compete with the daemon's for the same bot. A second agent does no harm.
  const running = (await isRunning(paths.socket)) ? connect(paths.socket) : undefined;
  const how = running
    ? "It is running, and is asked about the servers."
    : "None is running, so everything is started for this check.";
  await probe(options, running ? {} : servers, async (trial) => {
    const api = running ?? trial.api;
    report(ok("daemon", how));
    const status = await settledStatus(api, servers);
    report(...checkStore(status), ...checkNodes(status), ...(await checkServers(config, status, api)));
    report(...trial.warnings.map((text) => warning("config", text)));
    report(...(await checkAgents(config, status, trial)), ...checkSandboxes(status));
  });
}

import { styleText } from "node:util";
import { ConfigError } from "@hooman/config";
import { printable } from "@hooman/control/printable";
import { messageOf } from "@hooman/core";
import { checkConfig, checkPrices } from "@hooman/daemon";
import { diagnose, type Finding, ok, problem } from "@hooman/daemon/checks";
import { counted } from "@hooman/dashboard/model";
import { configureNetwork } from "@hooman/network";
import { readConfig } from "../home.ts";
import { fit } from "../output/fit.ts";
import { thisProgram } from "../program.ts";
import { checkService } from "../service/check.ts";

const COLOURS = { ok: "green", warning: "yellow", problem: "red" } as const;
const MARGIN = " ".repeat(8);

/** Prints findings as they come. The exit code is 1 if any is a problem. */
export async function doctor(argv: Readonly<Record<string, unknown>>): Promise<void> {
  const findings: Finding[] = [];
  function report(finding: Finding): void {
    findings.push(finding);
    if (!argv.json) console.log(line(finding));
  }

  report(ok("node", process.versions.node));
  try {
    const config = await readConfig(argv);
    checkConfig(config);
    await checkPrices(config);
    await configureNetwork(config.environment);
    await diagnose({ config, program: thisProgram() }, report);
    checkService(config).forEach(report);
  } catch (error) {
    for (const text of error instanceof ConfigError ? error.problems : [messageOf(error)])
      report(problem("config", text));
  }

  const problems = findings.filter(({ level }) => level === "problem").length;
  if (problems > 0) process.exitCode = 1;
  if (argv.json) console.log(JSON.stringify({ ok: problems === 0, findings }, null, 2));
  else console.log(`\n${problems === 0 ? "No problems" : counted(problems, "problem")} found.`);
}

function line({ level, subject, text }: Finding): string {
  const words = fit(printable(`${subject}: ${text}`), process.stdout, MARGIN);
  return styleText(COLOURS[level], level.padEnd(MARGIN.length)) + words;
}

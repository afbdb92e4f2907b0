import { type CheckOptions, checkChannel, type ServerUnderTest } from "@hooman/channel-protocol/testing";
import { printable } from "@hooman/control/printable";

const MARKS = { passed: "ok  ", failed: "FAIL", skipped: "skip" };

export async function check(server: ServerUnderTest, options: CheckOptions, json: boolean): Promise<void> {
  // The server gets the user's variables, as from a shell, but never the place of its real state.
  const { HOOMAN_STATE: _state, HOOMAN_ATTACHMENTS: _attachments, ...env } = process.env;
  const results = await checkChannel(server, { ...options, env: env as Record<string, string> });
  const failed = results.filter(({ outcome }) => outcome === "failed").length;
  if (failed > 0) process.exitCode = 1;
  if (json) return console.log(JSON.stringify({ passed: failed === 0, results }, null, 2));
  for (const { name, outcome, details } of results) {
    const lines = details.flatMap((detail) => printable(detail).split("\n"));
    console.log([`${MARKS[outcome]}  ${name}`, ...lines].join("\n        "));
  }
  console.log(failed === 0 ? "\nNo fault found." : `\n${failed} of ${results.length} checks failed.`);
}

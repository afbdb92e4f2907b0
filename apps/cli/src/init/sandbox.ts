import { whyNoSandbox } from "@hooman/daemon/checks";
import type { Setup } from "./setup.ts";

/** Says who will run where, and offers to spare people in a sandbox its approvals. */
export async function offerSandbox(setup: Setup): Promise<void> {
  const { dialogue, paths } = setup;
  const { sandbox, agent, agents, servers, environment } = setup.config();
  const entry = agents[agent];
  const isSettled = sandbox !== undefined || entry?.sandbox !== undefined;
  if (isSettled || !entry?.preset || entry.preset === "echo" || Object.keys(servers).length === 0) return;

  const why = whyNoSandbox(entry, environment);
  if (why) {
    return dialogue.warn(
      `The agent runs on this machine for operators. Anyone else needs a sandbox, and gets no shell or files until there is one. ${why}`,
    );
  }
  dialogue.tell("The agent runs on this machine for operators, and in a sandbox for anyone else.");
  if (await dialogue.confirm("May it run commands and edit files inside a sandbox without asking?", false))
    setup.edit(paths.config, [[["sandbox"], { ask: false }]]);
}

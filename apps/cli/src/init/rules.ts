import { serverSlug } from "@hooman/core";
import { faultOf, settledStatus } from "@hooman/daemon/checks";
import { withServers } from "./probe.ts";
import type { Setup } from "./setup.ts";

/** Exact commands only. A rule for the agent's reads would reach any file, `.env` among them. */
const LOOKING_AROUND = ["git status", "git diff", "git log", "ls"];

/** Starts the new servers, and offers a rule for each tool that says it only reads. The person decides. */
export async function offerRules(setup: Setup, added: readonly string[]): Promise<void> {
  const { flags, dialogue } = setup;
  const config = setup.config();
  const offers = new Map<string, string[]>();
  if (config.agents[config.agent]?.cwd) {
    offers.set(
      `The commands ${LOOKING_AROUND.join(", ")}`,
      LOOKING_AROUND.map((command) => `agent:execute(${command})`),
    );
  }

  const servers = Object.fromEntries(Object.entries(config.servers).filter(([name]) => added.includes(name)));
  if (added.length > 0 && flags.check) {
    await dialogue.during(`Starting ${added.join(", ")}`, () =>
      withServers(config, servers, async (probe) => {
        for (const server of (await settledStatus(probe.api, servers)).servers) {
          const fault = faultOf(server);
          if (fault) dialogue.warn(`${server.name}: ${fault}`);
          const reading = probe
            .tools(server.name)
            .filter(
              ({ name, annotations }) =>
                /^[\w.-]+$/.test(name) &&
                (annotations as { readOnlyHint?: unknown } | undefined)?.readOnlyHint === true,
            )
            .map(({ name }) => name);
          offers.set(
            `${server.name}: ${reading.join(", ")}`,
            reading.map((tool) => `${serverSlug(server.name)}__${tool}`),
          );
        }
      }),
    );
  }

  const open = [...offers]
    .filter(([, rules]) => rules.some((rule) => !config.permissions.allow.includes(rule)))
    .map(([value]) => value);
  if (open.length === 0 || flags.allowReadOnly === false) return;
  const message = "These are meant only to read. Which may run without asking, for everyone who is admitted?";
  const picked = flags.allowReadOnly
    ? open
    : await dialogue.some(
        message,
        open.map((value) => ({ value })),
      );
  setup.permit(
    "allow",
    picked.flatMap((offer) => offers.get(offer) ?? []),
  );
}

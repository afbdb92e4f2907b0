import { existsSync, realpathSync } from "node:fs";
import { hostTranscripts } from "@hooman/acp-supervisor/transcripts";
import type { Config } from "@hooman/config";
import type { SessionRequest } from "@hooman/core";
import { Secrets } from "@hooman/relay";
import { isRepository } from "@hooman/workspace";
import type { Destination } from "@hooman/workspace/moving";
import type { SessionTerms } from "../trust/trust.ts";

/** A shorter secret may also be an ordinary word, and masking that would garble a transcript. */
const SHORTEST_KEY = 16;

/** Where a session is about to work. Undefined if it has neither files nor a history of its own. */
export function destinationOf(
  config: Config,
  request: Omit<SessionRequest, "origin" | "isolated">,
): Destination | undefined {
  const { conversation, resume, checkpoint, placement, began } = request;
  const agent = config.agents[request.agent];
  if (!agent || agent.preset === "echo" || placement === undefined) return undefined;
  const terms: SessionTerms = JSON.parse(placement);
  const { where, project, owner, lane } = terms;
  const isSandboxed = where === "sandbox";
  const folder = project === undefined ? agent.cwd : config.projects[project];
  const isCloned =
    folder !== undefined &&
    existsSync(folder) &&
    (isSandboxed ? isRepository(folder) : where === "host" && project !== undefined);
  const transcripts = hostTranscripts(agent, config.environment);
  const keys = new Secrets(config.credentials.filter(({ length }) => length >= SHORTEST_KEY));
  return {
    ...{ conversation, resume, checkpoint },
    checkout: isCloned ? { repository: realpathSync(folder), project } : undefined,
    cwd: where === "proxy-only" ? undefined : (began ?? agent.cwd),
    sandbox: isSandboxed ? { owner, project, lane } : undefined,
    transcripts: transcripts && { ...transcripts, mask: (text) => keys.hide(text) },
    storesHistory: agent.preset === "builtin",
  };
}

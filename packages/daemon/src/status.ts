import type { AgentStatus } from "@hooman/acp-supervisor";
import { CAPABILITY, type StatusParams, valueAt } from "@hooman/channel-protocol";
import type { NodeStatus } from "@hooman/cluster";
import { messageOf, Redactor, type ServerState } from "@hooman/core";
import type { Status } from "@hooman/dashboard/model";
import { placesOf } from "./trust/overview.ts";
import type { Parts } from "./wiring/parts.ts";

export interface ServerStatus {
  readonly name: string;
  readonly state: ServerState;
  readonly detail?: string;
  readonly tools: number;
  readonly channel: boolean;
  /** Whether `hooman pair` can ask it. */
  readonly pairs: boolean;
  /** What a channel says of its own connection to its platform. */
  readonly health?: StatusParams;
}

export interface DaemonStatus extends Status {
  readonly servers: readonly ServerStatus[];
  readonly agents: readonly AgentStatus[];
  readonly nodes?: readonly NodeStatus[];
}

export async function statusOf(parts: Parts): Promise<DaemonStatus> {
  const { pool, host, supervisor, router, store, cluster, membership, config, program, startedAt } = parts;
  const totals = await Promise.all([store.totals(), cluster?.nodes()])
    .then(async ([messages, nodes]) => ({
      messages,
      nodes,
      differences: nodes && (await membership?.differences(nodes)),
    }))
    .catch((error: unknown) => ({ storeError: messageOf(error) }));
  const redactor = new Redactor(config().secrets);
  const masked = <T extends { detail?: string } | undefined>(part: T): T =>
    part?.detail ? { ...part, detail: redactor.hide(part.detail) } : part;
  const refusals = parts.refusals.list().map((one) => ({ ...one, reason: redactor.hide(one.reason) }));
  return {
    version: program.version,
    pid: process.pid,
    startedAt,
    servers: pool.list().map(({ name, state, detail, tools, capabilities }) => ({
      name,
      state,
      detail,
      tools: tools.length,
      channel: host.isChannel(name),
      pairs: valueAt(capabilities, ["experimental", CAPABILITY.pair]) !== undefined,
      health: masked(host.status(name)),
    })),
    agents: supervisor.status().map(masked),
    places: placesOf(parts.trust, config()),
    ...router.status(),
    refusals: refusals.length > 0 ? refusals : undefined,
    ...totals,
  };
}

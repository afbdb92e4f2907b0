import { printable } from "@hooman/control/printable";
import { daemonApi } from "../api.ts";
import { bullets } from "../output/bullets.ts";
import { report } from "../output/report.ts";
import { table } from "../output/table.ts";
import { ago } from "../output/time.ts";

interface Flags {
  readonly id: string;
  readonly json?: boolean;
  readonly yes?: boolean;
}

export async function list({ json }: Flags): Promise<void> {
  const people = await daemonApi().call("people.known", {});
  const rows = people.map(({ name, ids, groups, operator, blocked, messages, lastSeen }) => [
    name,
    ids.filter((id) => id !== name).join(", "),
    [blocked && "blocked", operator && "operator", ...groups.map((group) => `@${group}`)]
      .filter(Boolean)
      .join(", "),
    messages,
    lastSeen === undefined ? undefined : ago(lastSeen),
  ]);
  report(json, { people }, () => [
    rows.length === 0
      ? "Nobody is known yet."
      : table(["PERSON", "IDS", "IS", "MESSAGES", "LAST SEEN"], rows),
  ]);
}

export async function block({ id, json }: Flags): Promise<void> {
  const result = await daemonApi().call("people.block", { id });
  const { name, messages, jobs, grants, unreached } = result;
  report(json, result, () => [
    `${printable(name)} is blocked and logged out. Unfinished messages ended: ${messages}, jobs: ${jobs}, grants: ${grants}.`,
    bullets("Still to do:", unreached),
  ]);
}

export async function unblock({ id, json }: Flags): Promise<void> {
  const result = await daemonApi().call("people.unblock", { id });
  report(json, result, () => [`${printable(result.name)} is no longer blocked.`]);
}

export async function erase({ id, json, yes }: Flags): Promise<void> {
  if (!yes) {
    throw new Error(
      `This removes the messages of ${printable(id)}, and the history, memory and files of every conversation that they wrote in, shared ones included. It cannot be undone. Add --yes to go on.`,
    );
  }
  const result = await daemonApi().call("people.erase", { id });
  const { name, messages, conversations, notes, unreached } = result;
  report(json, result, () => [
    `${printable(name)} is blocked and erased. Messages removed: ${messages}, conversations cleared: ${conversations}, notes: ${notes}.`,
    bullets("Not reached:", unreached),
  ]);
}

import { pipeline } from "node:stream/promises";
import { printable } from "@hooman/control/printable";
import type { Output, StoreApi } from "@hooman/daemon";
import { report } from "../output/report.ts";
import { table } from "../output/table.ts";
import { ago, when } from "../output/time.ts";
import { readPages } from "./pages.ts";

interface Flags {
  readonly json?: boolean;
  readonly id?: string;
  readonly since?: string;
  readonly until?: string;
}

const PAGE = 500;

export async function list(api: StoreApi, { json }: Flags): Promise<void> {
  const [grants, returns] = await Promise.all([
    readPages<Output<"grants.list">[number]>(Infinity, (last, limit) =>
      api.call("grants.list", { after: last?.id, limit }),
    ),
    readPages<Output<"returns.list">[number]>(Infinity, (last, limit) =>
      api.call("returns.list", { after: last?.token, limit }),
    ),
  ]);
  report(json, { grants, returns }, () => [
    table(
      ["ID", "PERSON", "WHERE", "USED", "ALWAYS ALLOWS"],
      grants.map(({ id, server, user, conversation, usedAt, action }) => [
        id,
        `${server}:${user}`,
        conversation ?? "private chats",
        ago(usedAt),
        action,
      ]),
    ) || "Nobody has always allowed anything.",
    table(
      ["TOKEN", "SERVER", "MAY RUN WORK AS", "IN"],
      returns.map(({ token, server, origin }) => [
        token,
        server,
        `${origin.server}:${origin.user ?? ""}`,
        origin.session,
      ]),
    ),
    grants.length + returns.length > 0 && "Take one back with: hooman grants revoke ID",
  ]);
}

export async function revoke(api: StoreApi, { json, id = "" }: Flags): Promise<void> {
  await api.call("grants.revoke", { id });
  report(json, { revoked: id }, () => [`${id} is revoked.`]);
}

/** Page by page, so that a trail of any length takes little memory here and holds the daemon up little. */
export async function audit(api: StoreApi, { json, since, until }: Flags): Promise<void> {
  const { timezone, ...range } = await api.call("time.range", { since, until });
  async function* pages(): AsyncGenerator<string> {
    for (let after: number | undefined = 0; after !== undefined; ) {
      const page: Output<"audit.list"> = await api.call("audit.list", { after, ...range, limit: PAGE });
      const lines = page.map(({ at, ...decision }) => {
        if (json) return JSON.stringify({ at: new Date(at).toISOString(), ...decision });
        const { requester, allowed, action, by, input } = decision;
        return printable(
          `${when(at, timezone)}  ${allowed ? "allowed" : "denied "}  ${action} for ${requester || "no turn"} by ${by}  ${input}`,
        ).replaceAll("\n", " ");
      });
      yield lines.map((line) => `${line}\n`).join("");
      after = page[PAGE - 1]?.id;
    }
  }
  await pipeline(pages, process.stdout, { end: false }).catch((error: NodeJS.ErrnoException) => {
    // `| head` has seen enough.
    if (error.code !== "EPIPE") throw error;
  });
}

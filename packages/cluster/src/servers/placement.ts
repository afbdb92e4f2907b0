import type { ServerView } from "@hooman/mcp-pool";
import type { Transaction } from "../database/transaction.ts";
import { type Holds, holderOf, queueOf } from "../jobs/holds.ts";
import { RESPONSIVE } from "../jobs/lease.ts";

/** The terminal's channel. It starts no process, and so does not count toward a node's share. */
export const TERMINAL = "local";

/** What the node that runs a server knows of it, and tells the others. */
export interface Report {
  readonly view: ServerView;
  /** Names the present connection, so that the others notice a new one. */
  readonly connection?: string;
  /** It has listed its tools, or failed. */
  readonly listed: boolean;
  /** A channel's last word on its own health. */
  readonly status?: unknown;
}

/** Where a server runs, as one node sees it. */
export type Place = { readonly report?: Report } & (
  | { readonly is: "everywhere" | "here" | "nowhere" }
  | { readonly is: "elsewhere"; readonly holder: number }
);

/** What a node has to say of one server. */
export interface Bid {
  readonly server: string;
  /** It `offers` to run it, `stands by` in case no other does, only `keeps` it if it has it, or `drops` it. */
  readonly wish: "offers" | "stands by" | "keeps" | "drops";
  /** A digest of what the entry starts. */
  readonly program?: string;
  /** What the program's handshake on this node showed it to be. */
  readonly proved?: "channel" | "plain";
  /** As JSON, if it runs on this node. */
  readonly report?: string;
  /** Its process on this node may not have ended. */
  readonly runs: boolean;
  /** Nothing is lost if it moves now. */
  readonly movable?: boolean;
}

interface Row {
  readonly plain: string[];
  readonly offers: number[];
  readonly report: string | null;
  readonly holder: number | null;
}

/**
 * Fetches the jobs of the servers that this node should run, and gives up the others. A server goes to the node that
 * has fewest, of those that offer, unless its program has proved to be no channel. It needs the lock `servers`.
 */
export async function place(
  tx: Transaction,
  node: number,
  holds: Holds,
  bids: readonly Bid[],
): Promise<Place[]> {
  const nodes = await tx.all<{ id: number; share: number }>(
    `SELECT id, (SELECT count(*) FROM holds WHERE node = id AND kind = 'server' AND name <> $2) AS share
     FROM nodes WHERE id = $1 OR ${RESPONSIVE}`,
    ...[node, TERMINAL],
  );
  const rows = await tx.all<Row & { server: string }>(
    `SELECT server, plain, offers, report, ${holderOf("server", "server")} AS holder FROM servers`,
  );
  const self = nodes.find(({ id }) => id === node) ?? { share: 0 };
  const places: Place[] = [];
  for (const { server, wish, program = "", proved, ...bid } of bids) {
    const before = rows.find((row) => row.server === server);
    let { plain = [], offers = [], report = null, holder = null } = before ?? {};
    if (proved === "channel") plain = [];
    if (proved === "plain" && holder === node) plain = [...new Set([...plain, program])];
    const isPlain = plain.includes(program);
    const rivals = nodes.filter(({ id }) => id !== node && offers.includes(id));
    const [rival] = rivals.sort((a, b) => a.share - b.share);
    const yieldsAt = (lead: number): boolean =>
      !!rival && (wish !== "offers" || self.share - rival.share >= lead);
    const leaves =
      holder === node && wish !== "keeps" && (wish === "drops" || yieldsAt(bid.movable ? 2 : Infinity));

    if (holder === node && (isPlain || (leaves && !bid.runs))) {
      await holds.release(tx, "server", server);
      holder = null;
    } else if (holder === null && !isPlain && (wish === "offers" || wish === "stands by") && !yieldsAt(1)) {
      if (await holds.acquire(tx, "server", queueOf("server", server), server)) holder = node;
      self.share++;
    }
    // What is on its way to another node already counts for that one.
    if (leaves) self.share--;
    if (rival && !isPlain && (leaves || holder === null)) rival.share++;

    offers = [...rivals.map(({ id }) => id), ...(wish === "offers" && !isPlain ? [node] : [])].sort();
    if (holder === node) report = bid.report ?? report;
    if (JSON.stringify(before) !== JSON.stringify({ server, plain, offers, report, holder })) {
      await tx.run(
        `INSERT INTO servers (server, plain, offers, report) VALUES ($1, $2, $3, $4)
         ON CONFLICT (server) DO UPDATE SET plain = $2, offers = $3, report = $4`,
        ...[server, plain, offers, report],
      );
      tx.hint({ about: "servers" });
    }
    const known = { report: report ? JSON.parse(report) : undefined };
    if (isPlain) places.push({ is: "everywhere" });
    else if (holder === null || leaves) places.push({ is: "nowhere", ...known });
    else places.push(holder === node ? { is: "here", ...known } : { is: "elsewhere", holder, ...known });
  }
  return places;
}

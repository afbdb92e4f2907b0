import type { ServerView } from "@hooman/mcp-pool";
import type { Transaction } from "../database/transaction.ts";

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

/** What a node has to say of one of its configured servers. */
export interface Bid {
  readonly server: string;
  /** A digest of what the entry starts. */
  readonly program: string;
  /** What the program's handshake on this node showed it to be. */
  readonly proved?: "channel" | "plain";
  /** As JSON, if it runs on this node. */
  readonly report?: string;
  readonly mayTake: boolean;
}

/** A server is held by one node, unless its program has proved to be no channel. Gives where each now is.
 * Only one transaction at a time may do this. */
export async function place(
  tx: Transaction,
  bids: readonly Bid[],
  dropped: readonly string[],
): Promise<Map<string, Place>> {
  const places = new Map<string, Place>();
  let changes = await tx.run(
    "UPDATE servers SET holder = NULL WHERE server = ANY($1) AND holder = $2",
    dropped,
    tx.node,
  );
  for (const bid of bids) {
    const before = await tx.get<Row>(
      "SELECT holder, plain, report FROM servers WHERE server = $1",
      bid.server,
    );
    const after = decide(before ?? { holder: null, plain: [], report: null }, bid, tx.node ?? null);
    if (JSON.stringify(before) !== JSON.stringify(after)) {
      changes += await tx.run(
        "INSERT INTO servers VALUES ($1, $2, $3, $4) ON CONFLICT (server) DO UPDATE SET holder = $2, plain = $3, report = $4",
        bid.server,
        after.holder,
        after.plain,
        after.report,
      );
    }
    const { holder, plain } = after;
    const report = after.report ? JSON.parse(after.report) : undefined;
    if (plain.includes(bid.program)) places.set(bid.server, { is: "everywhere" });
    else if (holder === null) places.set(bid.server, { is: "nowhere", report });
    else
      places.set(
        bid.server,
        holder === tx.node ? { is: "here", report } : { is: "elsewhere", holder, report },
      );
  }
  if (changes > 0) tx.hint({ about: "servers" });
  return places;
}

interface Row {
  readonly holder: number | null;
  readonly plain: string[];
  readonly report: string | null;
}

function decide({ holder, plain, report }: Row, bid: Bid, node: number | null): Row {
  if (bid.proved === "channel") plain = [];
  if (bid.proved === "plain" && holder === node) plain = [...new Set([...plain, bid.program])];
  if (plain.includes(bid.program)) return { holder: holder === node ? null : holder, plain, report };
  if (holder === null && bid.mayTake) holder = node;
  return { holder, plain, report: holder === node ? (bid.report ?? report) : report };
}

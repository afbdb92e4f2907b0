import { type Account, type Allowance, isUsedUp, type Spending, slotAt, type Usage } from "@hooman/router";
import type { Database } from "../database/database.ts";
import { SPENDING_SUMS } from "../rows.ts";

const CHARGE = `INSERT INTO spending VALUES (?, ?, ?, ?, ?, ?, ?) ON CONFLICT DO UPDATE
  SET turns = turns + ?4, input_tokens = input_tokens + ?5, output_tokens = output_tokens + ?6, usd = usd + ?7`;

/** Adds to each account's row for the present quarter of an hour. */
export function charge(
  db: Database,
  accounts: readonly Account[],
  turns: number,
  usage: Usage,
  now: number,
): void {
  const { inputTokens = 0, outputTokens = 0, usd = 0 } = usage;
  const hour = slotAt(now);
  for (const { per, name } of accounts)
    db.run(CHARGE, per, name, hour, turns, inputTokens, outputTokens, usd);
}

export function spent(
  db: Database,
  { per, name, sumOf = [name] }: Account,
  since: number,
  until: number = Number.MAX_SAFE_INTEGER,
): Spending {
  const sql = `SELECT ${SPENDING_SUMS} FROM spending WHERE per = ? AND hour >= ? AND hour < ?`;
  if (sumOf === "all") return db.get(sql, per, since, until) as Spending;
  const named = `${sql} AND name IN (SELECT value FROM json_each(?))`;
  return db.get(named, per, since, until, JSON.stringify(sumOf)) as Spending;
}

export function spendTurn(
  db: Database,
  accounts: readonly Account[],
  allowances: readonly Allowance[],
  now: number,
): number | undefined {
  const index = allowances.findIndex((allowance) =>
    isUsedUp(allowance, spent(db, allowance.account, allowance.since, allowance.until)),
  );
  if (index !== -1) return index;
  charge(db, accounts, 1, {}, now);
  return undefined;
}

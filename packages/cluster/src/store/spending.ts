import { type Account, isUsedUp, type Spending, type Store, slotAt, type TurnEnd } from "@hooman/router";
import { SPENDING_SUMS } from "@hooman/store-sqlite/rows";
import type { Database } from "../database/database.ts";
import type { Sql } from "../database/sql.ts";

const SPENT = `SELECT ${SPENDING_SUMS} FROM spending WHERE per = $1 AND hour >= $2 AND coalesce(hour < $3, true)`;
const NAMED = `${SPENT} AND fingerprint(name) = ANY (ARRAY(SELECT fingerprint(one) FROM unnest($4::text[]) AS one))`;

async function spent(
  sql: Sql,
  { per, name, sumOf = [name] }: Account,
  since: number,
  until?: number,
): Promise<Spending> {
  const row =
    sumOf === "all" ? sql.get(SPENT, per, since, until) : sql.get(NAMED, per, since, until, [...sumOf]);
  return (await row) as Spending;
}

/** The same for each of a person's ids. */
function lockOf({ per, name, sumOf = [name] }: Account): string {
  return `account ${per} ${sumOf === "all" ? "" : sumOf.join()}`;
}

/** Adds to this process's row for each account and the present quarter of an hour. */
export async function charge(
  tx: Sql,
  { accounts, turns, usage }: NonNullable<TurnEnd["charge"]>,
  now: number,
): Promise<void> {
  await tx.run(
    `INSERT INTO spending AS had SELECT per, name, $3, $4, $5, $6, $7 FROM unnest($1::text[], $2::text[]) AS account (per, name)
     ON CONFLICT (per, fingerprint(name), hour, writer) DO UPDATE SET turns = had.turns + $4,
       input_tokens = had.input_tokens + $5, output_tokens = had.output_tokens + $6, usd = had.usd + $7`,
    accounts.map(({ per }) => per),
    accounts.map(({ name }) => name),
    slotAt(now),
    turns,
    usage.inputTokens ?? 0,
    usage.outputTokens ?? 0,
    usage.usd ?? 0,
  );
}

export function spending(db: Database): Pick<Store, "spendTurn" | "spent"> {
  return {
    spendTurn: (accounts, allowances, now) =>
      db.writeIfMember(
        allowances.map(({ account }) => lockOf(account)),
        async (tx) => {
          for (const [index, allowance] of allowances.entries()) {
            const { account, since, until } = allowance;
            if (isUsedUp(allowance, await spent(tx, account, since, until))) return index;
          }
          await charge(tx, { accounts, turns: 1, usage: {} }, now);
          return undefined;
        },
      ),

    spent: (account, since, until) => db.read((sql) => spent(sql, account, since, until)),
  };
}

import { editChecks } from "./edit-checks.ts";
import { historyChecks } from "./history-checks.ts";
import { inspectionChecks } from "./inspection-checks.ts";
import { outboxChecks } from "./outbox-checks.ts";
import { pagingChecks } from "./paging-checks.ts";
import { pauseChecks } from "./pause-checks.ts";
import { queueChecks } from "./queue-checks.ts";
import type { Checks, StoreUnderTest } from "./samples.ts";
import { senderChecks } from "./sender-checks.ts";
import { steeringChecks } from "./steering-checks.ts";
import { turnChecks } from "./turn-checks.ts";

export interface StoreCheck {
  readonly name: string;
  /** Give it an empty store. `restart` ends that as a crash would, and opens it again. */
  run(store: StoreUnderTest, restart: () => Promise<StoreUnderTest>): Promise<void>;
}

const all: Checks = {
  ...queueChecks,
  ...turnChecks,
  ...outboxChecks,
  ...inspectionChecks,
  ...pagingChecks,
  ...pauseChecks,
  ...editChecks,
  ...steeringChecks,
  ...senderChecks,
  ...historyChecks,
};

/**
 * What every store must do, for any test runner.
 *
 * @example
 * for (const { name, run } of storeChecks) test(name, () => run(open(), async () => open()));
 */
export const storeChecks: readonly StoreCheck[] = Object.entries(all).map(([name, run]) => ({ name, run }));

import type { Config } from "@hooman/config";
import type { Board } from "@hooman/dashboard/model";
import * as z from "zod";
import type { Log } from "../monitoring/log.ts";
import type { Others } from "../nodes/others.ts";
import type { DaemonStatus } from "../status.ts";
import type { Storage } from "../storage/storage.ts";
import type { Parts } from "../wiring/parts.ts";

/** What an operation can use whether or not a daemon runs. */
export interface StoreContext {
  readonly store: Storage["store"];
  config(): Config;
}

/** What an operation can use in a running daemon. */
export interface Context extends StoreContext {
  readonly parts: Parts;
  readonly board: Board;
  readonly log: Log;
  /** The cluster's other daemons. Absent when it is one of them that asks, so that no call goes round in circles. */
  readonly others?: Others;
  /** Aborts once the daemon has stopped. */
  readonly ended: AbortSignal;
  status(): Promise<DaemonStatus>;
}

/** One thing that a front end can ask. Its input and its output are plain JSON. */
export interface Operation<Input extends z.ZodType, Output, Uses = Context> {
  readonly input: Input;
  run(input: z.output<Input>, context: Uses, signal: AbortSignal): Output | Promise<Output>;
}

/** One thing that a front end can follow. `open` sets it up, and it lasts until `signal` aborts. */
export interface Subscription<Input extends z.ZodType, Item> {
  readonly input: Input;
  open(input: z.output<Input>, context: Context, send: (item: Item) => void, signal: AbortSignal): unknown;
}

export function operation<Input extends z.ZodType, Output>(
  input: Input,
  run: Operation<Input, Output>["run"],
): Operation<Input, Output> {
  return { input, run };
}

/** An operation that needs only the store, and so also works while no daemon runs. */
export function storeOperation<Input extends z.ZodType, Output>(
  input: Input,
  run: Operation<Input, Output, StoreContext>["run"],
): Operation<Input, Output, StoreContext> {
  return { input, run };
}

export function subscription<Input extends z.ZodType, Item>(
  input: Input,
  open: Subscription<Input, Item>["open"],
): Subscription<Input, Item> {
  return { input, open };
}

export const nothing = z.object({});
export const limit = z.int().positive();
/** No list is sent whole. A caller asks for page after page, until one is empty. */
export const pageLimit = limit.max(1000);

/** From `since` and before `until`, in milliseconds since 1970. */
export const range = { since: z.int().optional(), until: z.int().optional() };

/** Messages and grants are numbered. Replies and tokens, which the same commands take, are not. */
export function numberIn(id: string): number | undefined {
  return /^\d{1,15}$/.test(id) ? Number(id) : undefined;
}

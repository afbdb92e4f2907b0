// Where a channel's Records are: with the host if it keeps state, else in a private file.
import { join } from "node:path";
import { eachRecord, type Records, type RecordsPage } from "@hooman/core";
import * as z from "zod";
import { METHOD } from "../../vocabulary.ts";
import { stateGetResultSchema, stateListResultSchema } from "../../wire-to-server.ts";
import type { Environment } from "../environment.ts";
import { PermanentError } from "../errors.ts";
import type { Connection } from "./connection.ts";

/** Where a channel keeps its own files. */
export function stateDirectory(env: Environment): string {
  if (env.HOOMAN_STATE) return env.HOOMAN_STATE;
  if (env.HOOMAN_HOME) return join(env.HOOMAN_HOME, "state", "channels");
  const home = env.HOME || env.USERPROFILE;
  if (!home) throw new PermanentError("HOOMAN_STATE is not set. Name a directory for this channel's state.");
  return join(home, ".hooman", "state", "channels");
}

export function hostRecords(connection: Connection): Records {
  async function list(prefix: string, page?: RecordsPage): Promise<[string, unknown][]> {
    if (!page) return Array.fromAsync(eachRecord({ list }, prefix));
    const { records, next } = await connection.request(
      METHOD.stateList,
      { prefix, ...page },
      stateListResultSchema,
    );
    // A host that knows no pages answers with every record each time.
    const { after } = page;
    if (next !== undefined || after === undefined) return records;
    return records.filter(([key]) => Buffer.compare(Buffer.from(key), Buffer.from(after)) > 0);
  }
  return {
    get: async (key) =>
      (await connection.request(METHOD.stateGet, { key }, stateGetResultSchema)).value ?? undefined,
    list,
    write: async (changes) => void (await connection.request(METHOD.stateWrite, { changes }, z.unknown())),
  };
}

/** The file is closed when `signal` aborts. */
export async function fileRecords(env: Environment, channel: string, signal: AbortSignal): Promise<Records> {
  const { diskRecords } = await import("../../disk-records.ts");
  signal.throwIfAborted();
  const records = diskRecords(join(stateDirectory(env), `${encodeURIComponent(channel)}.db`));
  signal.addEventListener("abort", () => records.close());
  return records;
}

/** Records that are opened on first use, and again on the next if that failed. */
export function deferredRecords(open: () => Promise<Records>): Records {
  let opening: Promise<Records> | undefined;
  const opened = (): Promise<Records> => {
    opening ??= open().catch((error) => {
      opening = undefined;
      throw error;
    });
    return opening;
  };
  return {
    get: async (key) => (await opened()).get(key),
    list: async (prefix, page) => (await opened()).list(prefix, page),
    write: async (changes) => (await opened()).write(changes),
  };
}

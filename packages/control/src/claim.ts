import { chmodSync, mkdirSync } from "node:fs";
import { dirname } from "node:path";
import { HoomanError } from "@hooman/core";

const SQLITE_BUSY = 5;

/** A database that is garbage-collected closes, and would give up its claim. */
const held = new Set<object>();

export class AlreadyRunningError extends HoomanError<"already_running"> {
  override readonly name = "AlreadyRunningError";

  constructor(message: string) {
    super("already_running", message);
  }
}

/**
 * Makes this process the only owner of a home, until it calls the returned function or ends in any
 * way: the claim is the system's lock on `lockFile`, so there is no stale process id to judge.
 * The file's directory is created, and made private to the user.
 *
 * @throws {AlreadyRunningError} if the home has an owner.
 */
export function claimHome(lockFile: string): () => void {
  const directory = dirname(lockFile);
  mkdirSync(directory, { recursive: true, mode: 0o700 });
  chmodSync(directory, 0o700);
  // Node has no file lock of its own. Loaded here, so that importing this module does not load SQLite.
  const database = new (process.getBuiltinModule("node:sqlite").DatabaseSync)(lockFile);
  try {
    chmodSync(lockFile, 0o600);
    // IMMEDIATE has exactly one winner. Two that race for EXCLUSIVE can make each other fail.
    database.exec("PRAGMA journal_mode = MEMORY; BEGIN IMMEDIATE");
  } catch (cause) {
    database.close();
    if ((cause as { errcode?: number }).errcode !== SQLITE_BUSY) {
      throw new Error(
        `Cannot lock ${lockFile}: ${(cause as Error).message}. It holds no data: delete it while no daemon runs.`,
        { cause },
      );
    }
    throw new AlreadyRunningError(
      `A daemon is already running on ${directory}. Talk to it with \`hooman chat\`, stop it, or set another HOOMAN_HOME. \`hooman init\` and \`hooman doctor\` count as one while they check.`,
    );
  }
  held.add(database);
  return () => {
    if (held.delete(database)) database.close();
  };
}

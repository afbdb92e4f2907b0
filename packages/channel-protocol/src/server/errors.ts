import { hasCode } from "@hooman/core";

/** Trying again will not help: the chat is gone, the token is wrong, the file is too large. */
export class PermanentError extends Error {
  override readonly name = "PermanentError";
}

/**
 * The platform asked for a pause. Thrown from a paced call, it holds every call to that chat, or with
 * `everywhere` to all chats, until the time is up. With `methodOnly` it holds nothing: the limit is on one
 * method of the platform, whose client keeps to it.
 */
export class RetryLater extends Error {
  override readonly name = "RetryLater";
  readonly afterMs: number;
  readonly everywhere: boolean;
  readonly methodOnly: boolean;

  constructor(
    afterMs: number,
    options: { message?: string; everywhere?: boolean; methodOnly?: boolean } = {},
  ) {
    super(options.message ?? `Rate limited: try again in ${Math.ceil(afterMs / 1000)} s.`);
    this.afterMs = afterMs;
    this.everywhere = options.everywhere ?? false;
    this.methodOnly = options.methodOnly ?? false;
  }
}

const MOST_CAUSES = 5;

/** An error's message and those of its causes, without which `fetch` says only "fetch failed". */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  let text = error.message;
  let { cause } = error;
  for (let depth = 0; cause instanceof Error && depth < MOST_CAUSES; depth++, { cause } = cause) {
    if (!text.includes(cause.message)) text += `: ${cause.message}`;
  }
  return text;
}

/** Whether the fault is with our own disk, so that it is for the operator to fix and nothing may be given up. */
export function isDiskFault(error: unknown): boolean {
  return hasCode(error, "ENOSPC", "EDQUOT", "EFBIG", "EROFS", "EACCES", "ENOTDIR", "EIO");
}

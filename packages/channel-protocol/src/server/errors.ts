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

/** An error's message and that of its cause, without which `fetch` says only "fetch failed". */
export function describeError(error: unknown): string {
  if (!(error instanceof Error)) return String(error);
  const cause = error.cause instanceof Error ? error.cause.message : "";
  return error.message.includes(cause) ? error.message : `${error.message}: ${cause}`;
}

/**
 * An error that a host is expected to handle. Tell them apart by `code`, which survives a socket and a
 * second copy of a package, as `instanceof` does not.
 *
 * @example
 * class NotRunningError extends HoomanError<"not_running"> {}
 * hasCode(new NotRunningError("not_running", "The daemon is not running."), "not_running"); // true
 */
export class HoomanError<Code extends string = string> extends Error {
  override readonly name: string = "HoomanError";
  /** In `snake_case`. It stays the same when the message is reworded. */
  readonly code: Code;

  constructor(code: Code, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** Whether `error` has one of these codes, be it ours, JSON-RPC's or one of Node's such as `ENOENT`. */
export function hasCode(error: unknown, ...codes: readonly (string | number)[]): boolean {
  return error instanceof Object && "code" in error && codes.some((code) => code === error.code);
}

/** The words of whatever was thrown. */
export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

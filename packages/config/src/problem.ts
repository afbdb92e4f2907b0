import { HoomanError, nearestName } from "@hooman/core";

export type Key = readonly PropertyKey[];

/** A place in the configuration: a file or a flag, and a key within it. */
export interface Place {
  readonly file: string;
  readonly key: Key;
}

/** Configuration that cannot be used. Each problem is one line that names the file, the key and the fix. */
export class ConfigError extends HoomanError<"invalid_config"> {
  override readonly name = "ConfigError";
  readonly problems: readonly string[];

  constructor(problems: readonly string[]) {
    super("invalid_config", problems.join("\n"));
    this.problems = problems;
  }
}

/** Collects what is wrong, so that one run reports as much as it can. */
export class Findings {
  readonly warnings: string[] = [];
  readonly #errors: string[] = [];

  warn(place: Place, message: string): void {
    this.warnings.push(describe(place, message));
  }

  /** Warns about the lines of a file that has no keys. */
  linesOf(file: string): (line: number, message: string) => void {
    return (line, message) => this.warn({ file: `${file}:${line}`, key: [] }, message);
  }

  fail(place: Place, message: string): void {
    this.#errors.push(describe(place, message));
  }

  /** Reports a problem with a value, if there is one. An unset variable in it has been reported already. */
  failUnlessUnset(place: Place, problem: string | undefined): void {
    if (problem && !problem.includes("${")) this.fail(place, problem);
  }

  throwIfFailed(): void {
    if (this.#errors.length > 0) throw new ConfigError(this.#errors);
  }
}

export function within(place: Place, ...key: Key): Place {
  return { file: place.file, key: [...place.key, ...key] };
}

/** The fix for a name that is not among `known`. */
export function suggest(name: string, known: readonly string[]): string {
  const nearest = nearestName(name, known);
  if (nearest !== undefined) return `Did you mean "${nearest}"?`;
  return known.length > 0 ? `Use one of: ${known.join(", ")}.` : "There is none yet: add it first.";
}

function describe({ file, key }: Place, message: string): string {
  const path = key.map((part) =>
    typeof part === "string" && /^[\w$-]+$/.test(part) ? `.${part}` : `[${JSON.stringify(part)}]`,
  );
  return [file, path.join("").replace(/^\./, ""), message].filter(Boolean).join(": ");
}

import { dirname, resolve, sep } from "node:path";
import { isRecord } from "@hooman/core";
import { type Environment, expandTilde } from "../home.ts";
import { type Findings, type Place, within } from "../problem.ts";

/** `${NAME}`, `${NAME:-fallback}` and the forms of editors. A shell's `${1}` or `${x%y}` is left alone. */
const REFERENCE = /\$(\$?)\{(?:(env|input|command|config):([^}]+?)|([A-Za-z_]\w*|\/))(?::-([^}]*))?\}/g;

/** Fills in variables and paths, and remembers which variables it used. */
export class Variables {
  readonly used = new Map<string, string>();
  readonly #env: Environment;
  readonly #userHome: string;
  readonly #dotenv: string;
  readonly #findings: Findings;

  constructor(env: Environment, places: { userHome: string; dotenv: string }, findings: Findings) {
    this.#env = { ...env, userHome: places.userHome, pathSeparator: sep, "/": sep };
    this.#userHome = places.userHome;
    this.#dotenv = places.dotenv;
    this.#findings = findings;
  }

  /** Expands every text in `value`. An unset variable stays as written, and is an error if `needed`. */
  expand(value: unknown, place: Place, needed: boolean): unknown {
    if (Array.isArray(value))
      return value.map((item, index) => this.expand(item, within(place, index), needed));
    if (isRecord(value)) {
      return Object.fromEntries(
        Object.entries(value).map(([key, item]) => [
          key,
          isVerbatim(place, key) ? item : this.expand(item, within(place, key), needed),
        ]),
      );
    }
    if (typeof value !== "string") return value;
    return value.replace(REFERENCE, (written, escaped, kind = "env", prefixed, bare, fallback) => {
      if (escaped) return written.slice(1);
      const name: string = prefixed ?? bare;
      const found = kind === "env" ? this.get(name) : undefined;
      const result = found || (fallback ?? found);
      if (result === undefined)
        this.#findings[needed ? "fail" : "warn"](place, this.#unset(written, kind, name));
      return result ?? written;
    });
  }

  /** The value of a variable, if it is set. */
  get(name: string): string | undefined {
    const found = Object.hasOwn(this.#env, name) ? this.#env[name] : undefined;
    if (found) this.used.set(name, found);
    return found;
  }

  /** For arguments and variables, which may or may not be paths. */
  tilde(text: string): string {
    return expandTilde(text, this.#userHome);
  }

  /** A relative path starts at the file that holds it, so that it means the same under a service. */
  path(text: string, place: Place): string {
    return resolve(dirname(place.file), this.tilde(text));
  }

  #unset(written: string, kind: string, name: string): string {
    if (name.startsWith("workspace"))
      return `${written} means nothing outside an editor. Write the path itself.`;
    if (kind === "env")
      return `the variable ${name} is not set. Add ${name}=... to ${this.#dotenv}, or export it.`;
    const variable = name.toUpperCase().replace(/\W+/g, "_");
    return `only an editor can fill in ${written}. Write \${${variable}}, and add ${variable}=... to ${this.#dotenv}.`;
  }
}

/** Rules quote shell commands and instructions are prose, so a `${...}` in either is meant as it stands. */
function isVerbatim({ key: [section] }: Place, key: string): boolean {
  if (section === "permissions") return key === "allow" || key === "deny";
  return section === "routes" && key === "instructions";
}

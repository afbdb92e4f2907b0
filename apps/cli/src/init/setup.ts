import { dirname, join, relative } from "node:path";
import { isDeepStrictEqual } from "node:util";
import {
  type Config,
  type Edit,
  editConfigFile,
  editDotenv,
  type HomePaths,
  loadConfig,
  readConfigFile,
  readDotenv,
  SERVER_SECTIONS,
  suggest,
} from "@hooman/config";
import { loadOptions } from "../home.ts";
import type { Dialogue } from "./dialogue.ts";

export interface InitFlags {
  readonly agent?: string;
  readonly cwd?: string;
  readonly provider?: string;
  readonly model?: string;
  readonly baseUrl?: string;
  readonly channel?: readonly string[];
  readonly owner?: readonly string[];
  readonly transcription?: string;
  readonly import?: readonly string[];
  readonly allowReadOnly?: boolean;
  readonly check?: boolean;
  readonly yes?: boolean;
  readonly force?: boolean;
}

export const SCHEMA_FILE = "hooman.schema.json";

/** The home that is being set up. Each step saves as it ends, and nothing is replaced unasked. */
export class Setup {
  readonly flags: InitFlags;
  readonly dialogue: Dialogue;
  readonly paths: HomePaths;

  constructor(flags: InitFlags, dialogue: Dialogue) {
    this.flags = flags;
    this.dialogue = dialogue;
    this.paths = this.config().paths;
  }

  /** The configuration as it now stands, however unfinished. */
  config(needs: readonly string[] = []): Config {
    return loadConfig(loadOptions(this.flags, { needs }));
  }

  /** Whether `next` may take the place of `written`. A script that would replace something fails. */
  async mayWrite(what: string, written: unknown, next: unknown): Promise<boolean> {
    if (
      written === undefined ||
      this.flags.force ||
      isDeepStrictEqual(structuredClone(written), JSON.parse(JSON.stringify(next)))
    )
      return true;
    if (!this.dialogue.interactive) throw new Error(`${what} is set already. Add --force to replace it.`);
    return this.dialogue.confirm(`${what} is set already. Replace it?`, false);
  }

  /** False if the person would rather keep a value that is there. */
  async saveSecrets(variables: Readonly<Record<string, string>>): Promise<boolean> {
    const written = readDotenv(this.paths.dotenv);
    for (const [name, value] of Object.entries(variables)) {
      if (!(await this.mayWrite(`${name} in ${this.paths.dotenv}`, written[name] || undefined, value)))
        return false;
    }
    if (Object.keys(variables).length > 0) editDotenv(this.paths.dotenv, variables);
    for (const [name, value] of Object.entries(variables)) {
      if ((process.env[name] ?? value) !== value)
        this.dialogue.warn(`This shell has another ${name}, which wins over the saved one. Unset it.`);
    }
    return true;
  }

  /** Where a server of this name is written, or else where it would go. */
  placeOf(server: string): { file: string; key: string[]; written?: unknown } {
    const sections = [this.paths.mcp, this.paths.config].flatMap((file) => {
      const document = readConfigFile(file);
      return SERVER_SECTIONS.filter((section) => document[section]).map((section) => {
        const servers = document[section] as Record<string, unknown>;
        return { file, key: [section, server], written: servers[server] };
      });
    });
    return (
      sections.find(({ written }) => written !== undefined) ??
      sections[0] ?? { file: this.paths.mcp, key: ["mcpServers", server] }
    );
  }

  /** Adds to a list under `permissions` what it does not hold yet. */
  permit(list: "allow" | "operators", items: readonly string[]): void {
    const present = this.config().permissions[list];
    const missing = [...new Set(items)].filter((item) => !present.includes(item));
    this.edit(
      this.paths.config,
      missing.map((item) => [["permissions", list, -1], item]),
    );
  }

  edit(file: string, edits: readonly Edit[]): void {
    if (edits.length === 0) return;
    const isNew = Object.keys(readConfigFile(file)).length === 0;
    const schema = `./${relative(dirname(file), join(this.paths.home, SCHEMA_FILE))}`;
    editConfigFile(file, isNew ? [[["$schema"], schema], ...edits] : edits);
  }
}

export function unknownValue(flag: string, value: string, known: readonly string[]): Error {
  return new Error(`${flag} cannot be "${value}". ${suggest(value, known)}`);
}

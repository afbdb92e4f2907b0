// Which stored folders a conversation has, what they are called, and where each is on this node.
import { hash } from "node:crypto";
import { mkdirSync, realpathSync } from "node:fs";
import { basename, join } from "node:path";
import { matchesPattern } from "@hooman/core";
import type { CheckoutKey } from "../checkouts/checkout.ts";
import { CheckoutRecords } from "../checkouts/records.ts";
import { CHECKOUTS, folderName } from "../names.ts";
import type { Environment } from "../sandbox/bubblewrap.ts";
import { ATTACHMENTS, RESULTS } from "../sandbox/layout.ts";
import { checkoutContents } from "./contents/checkout.ts";
import type { CheckoutSite } from "./contents/checkout-site.ts";
import type { Contents } from "./contents/contents.ts";
import { type DirectoryOptions, directoryContents } from "./contents/directory.ts";
import { type Transcripts, transcriptContents } from "./contents/transcript.ts";

export interface FoldersOptions {
  /** As for `Workspaces`. */
  readonly root: string;
  readonly sandboxes: string;
  readonly env: Environment;
  /** How much of each folder follows. */
  maxBytes(): number;
  /** Patterns for what never leaves a sandbox's home, such as logins and caches. */
  readonly staysInHome: readonly string[];
}

/** A checkout in a sandbox, or one that was set aside there. */
const CHECKOUT = /^[^/]+-[0-9a-f]{12}(-until-\d+)?$/;

type Rules = Pick<DirectoryOptions, "skips" | "expires">;

export class Folders {
  readonly #options: FoldersOptions;

  constructor(options: FoldersOptions) {
    this.#options = options;
  }

  /** Its attachments travel with their messages, and a tool can give its result again. */
  onHost(conversation: string): Contents {
    const name = folderName(conversation);
    const skips = (path: string): boolean => path === ATTACHMENTS || path === RESULTS;
    return this.#directory(`${name}.host`, conversation, join(this.#options.root, name), { skips });
  }

  /** The home comes first. Only a sandbox that is a person's has attachments of its own. */
  ofSandbox(sandbox: string, owner: string, isShared: boolean): [home: Contents, ...Contents[]] {
    const part = (name: string, rules: Rules): Contents =>
      this.#directory(`${sandbox}.${name}`, owner, join(this.rootOf(sandbox), name), rules);
    return [
      part("home", {
        skips: (path) => this.#options.staysInHome.some((pattern) => matchesPattern(pattern, path)),
      }),
      part("work", { skips: (path) => CHECKOUT.test(path) }),
      ...(isShared ? [part(ATTACHMENTS, { expires: true })] : []),
    ];
  }

  rootOf(sandbox: string): string {
    mkdirSync(this.#options.sandboxes, { recursive: true, mode: 0o700 });
    if (basename(sandbox) !== sandbox || !/-[0-9a-f]{24}/.test(sandbox))
      throw new Error(`${JSON.stringify(sandbox)} is no name for a sandbox.`);
    return join(realpathSync(this.#options.sandboxes), sandbox);
  }

  /** The name leaves out where the repository is, which may differ between nodes. */
  checkout(key: CheckoutKey, sandbox?: string): Contents {
    const { conversation, repository, project, lane } = key;
    const name = nameOf(conversation, "checkout", [basename(repository), project, lane, sandbox]);
    return checkoutContents(
      { name, owner: conversation },
      this.siteOf(key, sandbox),
      this.#options.maxBytes(),
    );
  }

  siteOf(key: CheckoutKey, sandbox?: string): CheckoutSite {
    const { root, env } = this.#options;
    const folder = join(root, CHECKOUTS);
    const records = new CheckoutRecords(join(folder, "records"));
    const inspector = { env, scratch: join(folder, "scratch") };
    mkdirSync(inspector.scratch, { recursive: true });
    const parent = sandbox === undefined ? folder : join(this.rootOf(sandbox), "work");
    return { key, sandbox, parent, records, inspector, file: records.fileOf(key, sandbox !== undefined) };
  }

  transcript(conversation: string, session: string, transcripts: Transcripts, cwd: () => string): Contents {
    const key = { name: nameOf(conversation, "transcript", session), owner: conversation };
    return transcriptContents(key, { transcripts, session, cwd, maxBytes: this.#options.maxBytes() });
  }

  #directory(name: string, owner: string, path: string, rules: Rules): Contents {
    return directoryContents({ name, owner }, path, { maxBytes: this.#options.maxBytes(), ...rules });
  }
}

function nameOf(conversation: string, kind: string, which: unknown): string {
  return `${folderName(conversation)}.${kind}-${hash("sha256", JSON.stringify(which)).slice(0, 16)}`;
}

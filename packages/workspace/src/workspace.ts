import type { Sandbox } from "@hooman/core";
import type { Checkout } from "./checkouts/checkout.ts";
import type { Environment } from "./sandbox/bubblewrap.ts";
import type { PermitHost } from "./sandbox/settings.ts";

export interface WorkspacesOptions {
  /** Holds a directory for each conversation. */
  readonly root: string;
  /** The folder with your own configuration. No agent loads its `.env`, and no sandbox sees it. */
  readonly home: string;
  /** Holds each sandbox's folders. By default it is `sandboxes` in `home`. */
  readonly sandboxes?: string;
  /** Your environment. A sandbox gets only its locale and certificates, and its gateway follows your proxy. */
  readonly env?: Environment;
  /** Without it, a sandbox reaches only the hosts that are listed. */
  readonly permitHost?: PermitHost;
}

/** Where one session works. It is not pruned until it is released. */
export interface Workspace {
  /** The conversation's private directory. */
  readonly directory: string;
  /** The session's working directory: the private one, the agent's `cwd`, or a clone of that. */
  readonly cwd: string;
  /**
   * The folder that holds all of the conversation's own files. Check a path from the agent against this one:
   * a sandbox can replace `directory` and `cwd` with links, but not `own`.
   */
  readonly own: string;
  /** For the conversation's large tool results. It need not exist yet. A sandbox can read it, and cannot change it. */
  readonly results: string;
  /** The owner's folder that the session works in, if it does. */
  readonly shared?: string;
  /** Present if `cwd` is the conversation's own clone. */
  readonly checkout?: Checkout;
  readonly sandbox?: Sandbox;
  release(): void;
}

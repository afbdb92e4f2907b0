import type { AcpSupervisor } from "@hooman/acp-supervisor";
import type { ChannelHost } from "@hooman/channel-host";
import type { Cluster } from "@hooman/cluster";
import type { Config } from "@hooman/config";
import type { Relay } from "@hooman/relay";
import type { Router, Turn } from "@hooman/router";
import type { ToolProxy } from "@hooman/tool-proxy";
import type { Workspaces } from "@hooman/workspace";
import type { History } from "../history/history.ts";
import type { Logins } from "../identity/logins.ts";
import type { Moving } from "../moving/moving.ts";
import type { Membership } from "../nodes/membership.ts";
import type { Blocklist } from "../people/blocklist.ts";
import type { Local, Pool, Storage } from "../storage/storage.ts";
import type { Trust } from "../trust/trust.ts";

/** The libraries, in the order that a message meets them. */
export interface Libraries {
  readonly pool: Pool;
  readonly local: Local;
  readonly host: ChannelHost;
  readonly blocklist: Blocklist;
  readonly store: Storage["store"];
  readonly history: History;
  readonly memory: Storage["memory"];
  readonly router: Router;
  readonly trust: Trust;
  readonly logins: Logins;
  readonly workspaces: Workspaces;
  readonly supervisor: AcpSupervisor;
  readonly proxy: ToolProxy;
  readonly relay: Relay<Turn>;
  /** Present if several daemons share the store. */
  readonly cluster?: Cluster;
  readonly membership?: Membership;
  readonly moving?: Moving;
  /** The configuration in force. */
  config(): Config;
}

import type { Channel } from "@hooman/channel-protocol/server";
import type { Directory } from "./api/directory.ts";
import type { Permissions } from "./api/permissions.ts";
import type { Rest } from "./api/rest.ts";
import type { SetupCheck } from "./setup-check.ts";

/** What the parts of the channel share. */
export interface Services {
  readonly channel: Channel;
  readonly rest: Rest;
  readonly directory: Directory;
  readonly permissions: Permissions;
  readonly setup: SetupCheck;
}

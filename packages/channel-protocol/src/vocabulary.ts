/** The keys under `capabilities.experimental` with which a server, or a host, says what it speaks. */
export const CAPABILITY = {
  channel: "hooman/channel",
  user: "hooman/user",
  session: "hooman/session",
  thread: "hooman/thread",
  permission: "hooman/channel/permission",
  ask: "hooman/channel/ask",
  ack: "hooman/channel/ack",
  reply: "hooman/channel/reply",
  return: "hooman/channel/return",
  caller: "hooman/channel/caller",
  status: "hooman/channel/status",
  state: "hooman/channel/state",
  pair: "hooman/channel/pair",
  toolsOnly: "hooman/tools-only",
  claudeChannel: "claude/channel",
  claudePermission: "claude/channel/permission",
} as const;

/** The JSON-RPC methods. Each has a schema of the same name for its params, such as `ackSchema`. */
export const METHOD = {
  // Notifications to the host
  event: "notifications/hooman/channel",
  permission: "notifications/hooman/channel/permission",
  ask: "notifications/hooman/channel/ask",
  status: "notifications/hooman/channel/status",
  claudeEvent: "notifications/claude/channel",
  claudePermission: "notifications/claude/channel/permission",
  // Requests to the host
  stateGet: "hooman/channel/state/get",
  stateList: "hooman/channel/state/list",
  stateWrite: "hooman/channel/state/write",
  // Notifications to the server
  ack: "notifications/hooman/channel/ack",
  reject: "notifications/hooman/channel/reject",
  progress: "notifications/hooman/channel/progress",
  permissionRequest: "notifications/hooman/channel/permission_request",
  askRequest: "notifications/hooman/channel/ask_request",
  resolved: "notifications/hooman/channel/resolved",
  claudePermissionRequest: "notifications/claude/channel/permission_request",
  // Requests to the server
  reply: "hooman/channel/reply",
  pair: "hooman/channel/pair",
} as const;

/** A host refuses an event whose params are larger than this as JSON. */
export const MAX_EVENT_BYTES = 4 * 1024 * 1024;

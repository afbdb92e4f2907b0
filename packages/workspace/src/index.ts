export { type Checkout, type CheckoutKey, isRepository } from "./checkouts/checkout.ts";
export type { Diff } from "./checkouts/inspect.ts";
export type { Publication } from "./checkouts/publish.ts";
export { pruneFolder, subfolders } from "./prune.ts";
export { whyNoSandbox } from "./sandbox/bubblewrap.ts";
export type { SandboxLimits, SandboxSettings } from "./sandbox/settings.ts";
export { isWithin } from "./sandbox/shared-folders.ts";
export type { Workspace, WorkspacesOptions } from "./workspace.ts";
export { Workspaces } from "./workspaces.ts";

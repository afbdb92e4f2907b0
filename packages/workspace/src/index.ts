export { pruneFolder, subfolders } from "./prune.ts";
export { type Workspace, Workspaces, type WorkspacesOptions } from "./workspaces.ts";

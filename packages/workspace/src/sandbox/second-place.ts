// A sandbox that has come from another node is also mounted at the path that it had there. Agents file their
// history under their directory's path, and a model, a script or a virtual environment remembers it too.
import { basename, isAbsolute, join, normalize, relative } from "node:path";
import type { Mount } from "./bubblewrap.ts";
import { isWithin } from "./shared-folders.ts";

/** Where the agent sees `root`. No mount point is made inside another mount, which may be read-only or hold links. */
export function secondPlace(root: string, wanted: string | undefined, mounts: readonly Mount[]): string {
  if (wanted === undefined || !isAbsolute(wanted) || normalize(wanted) !== wanted) return root;
  const isTaken = mounts.some(({ path }) => isWithin(wanted, path) || isWithin(path, wanted));
  return isTaken || basename(wanted) !== basename(root) ? root : wanted;
}

/** A path below `from` as the same one below `to`. Any other stays as it is. */
export function rebase(path: string, from: string, to: string): string {
  return from !== to && isAbsolute(path) && isWithin(path, from) ? join(to, relative(from, path)) : path;
}

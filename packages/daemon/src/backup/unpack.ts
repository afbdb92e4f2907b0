import { createReadStream, createWriteStream } from "node:fs";
import { mkdir, symlink, utimes } from "node:fs/promises";
import { join, posix } from "node:path";
import { json } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { createGunzip } from "node:zlib";
import { HoomanError } from "@hooman/core";
import { extract, type Header } from "tar-stream";
import { FORMAT, MANIFEST, type Manifest, manifestSchema } from "./manifest.ts";

const LARGEST_MANIFEST = 1024 * 1024;
/** A restore opens what is at these names, so a link there would lead it out of the home. */
const NO_LINK = /^(state(\/[^/]+|\/database\/.*)?|workspaces(\/checkouts(\/records(\/.*)?)?)?)$/is;

/**
 * Unpacks a backup into an empty folder. The checksum at its end has been verified once this resolves.
 * `check` can refuse it before the long part.
 */
export async function unpack(
  file: string,
  folder: string,
  check: (manifest: Manifest) => Promise<void>,
): Promise<Manifest> {
  const entries = extract();
  const reading = pipeline(createReadStream(file), createGunzip(), entries);
  // A failure to read also ends the loop.
  reading.catch(() => {});
  const folders = new Set(["."]);
  let manifest: Manifest | undefined;
  for await (const entry of entries) {
    if (manifest) await write(entry.header, entry, folder, folders);
    else {
      manifest = await readManifest(entry.header, entry);
      await check(manifest);
    }
  }
  await reading;
  if (!manifest) throw new Error("it holds nothing");
  return manifest;
}

async function readManifest({ name, size = 0 }: Header, body: AsyncIterable<unknown>): Promise<Manifest> {
  if (name !== MANIFEST || size > LARGEST_MANIFEST) throw new Error(`it does not begin with ${MANIFEST}`);
  const written = await json(body);
  const { format } = manifestSchema.pick({ format: true }).parse(written);
  if (format <= FORMAT) return manifestSchema.parse(written);
  throw new HoomanError(
    "backup_too_new",
    `a newer Hooman wrote it (format ${format}; this one reads up to ${FORMAT}). Upgrade Hooman.`,
  );
}

/** An entry goes only into a folder that this restore has made, and replaces nothing, so no link is ever followed. */
async function write(
  header: Header,
  body: AsyncIterable<unknown>,
  root: string,
  folders: Set<string>,
): Promise<void> {
  const { type, linkname, mode = 0o600, mtime = new Date() } = header;
  const name = header.name.replace(/\/$/, "");
  if (
    !folders.has(posix.dirname(name)) ||
    ["", ".", ".."].includes(posix.basename(name)) ||
    posix.normalize(name) !== name
  )
    throw new Error(`its entry ${JSON.stringify(name)} is not inside the home`);
  const path = join(root, name);
  if (type === "file") {
    const isDatabase = posix.dirname(name) === "state";
    await pipeline(
      body,
      createWriteStream(path, { flags: "wx", mode: isDatabase ? 0o600 : mode & 0o777, flush: true }),
    );
    return utimes(path, mtime, mtime);
  }
  if (type === "directory") {
    await mkdir(path, { mode: (mode & 0o777) | 0o700 });
    folders.add(name);
  } else if (type === "symlink" && linkname && !NO_LINK.test(name)) await symlink(linkname, path);
  else throw new Error(`its entry ${JSON.stringify(name)} is of a kind that no backup has there`);
  await Array.fromAsync(body);
}

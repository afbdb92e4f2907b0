import { constants } from "node:fs";
import { type FileHandle, lstat, open, readdir, readlink } from "node:fs/promises";
import { join } from "node:path";
import { pipeline } from "node:stream/promises";
import { hasCode } from "@hooman/core";
import { type Pack, pack } from "tar-stream";

const OPEN = constants.O_RDONLY | constants.O_NOFOLLOW | constants.O_NONBLOCK;
const CHUNK = 64 * 1024;

/** A tar stream of folders that agents go on changing while they are read. It never follows a link. */
export class Archive {
  readonly stream: Pack = pack();
  /** The entries that could not be read. */
  readonly unreadable: string[] = [];
  files = 0;
  readonly #skips: (name: string) => boolean;

  constructor(skips: (name: string) => boolean) {
    this.#skips = skips;
  }

  /** Adds what is at `path`, and all below it, under `name`. */
  async add(path: string, name: string): Promise<void> {
    if (this.#skips(name)) return;
    try {
      const facts = await lstat(path);
      if (facts.isSymbolicLink())
        await this.addEntry({ name, type: "symlink", linkname: await readlink(path) });
      else if (facts.isFile() || facts.isDirectory()) {
        const handle = await open(path, OPEN);
        await this.#addOpen(handle, path, name).finally(() => handle.close());
      }
    } catch (error) {
      if (!hasCode(error, "ENOENT", "EACCES", "ELOOP", "EINVAL")) throw error;
      // What has gone meanwhile is not missed. A name that is not UTF-8 only seems to have gone.
      if (!hasCode(error, "ENOENT") || name.includes("\uFFFD")) this.unreadable.push(name);
    }
  }

  addEntry(header: Parameters<Pack["entry"]>[0], body: Buffer = Buffer.alloc(0)): Promise<void> {
    return new Promise((resolve, reject) =>
      this.stream.entry(header, body, (error) => (error ? reject(error) : resolve())),
    );
  }

  async #addOpen(handle: FileHandle, path: string, name: string): Promise<void> {
    const facts = await handle.stat();
    const header = { name, mode: facts.mode & 0o777, mtime: facts.mtime };
    if (facts.isFile()) {
      await pipeline(exactly(facts.size, handle), this.stream.entry({ ...header, size: facts.size }));
      this.files++;
    } else if (facts.isDirectory()) {
      await this.addEntry({ ...header, type: "directory" });
      // A sandbox can put a link in place of a folder on the way here, but not in place of an open one.
      const folder = process.platform === "linux" ? `/proc/self/fd/${handle.fd}` : path;
      for (const child of await readdir(folder)) await this.add(join(folder, child), `${name}/${child}`);
    }
  }
}

/** An entry's size is written before its bytes, so a file that shrinks meanwhile is filled up with zeros. */
async function* exactly(size: number, handle: FileHandle): AsyncGenerator<Buffer> {
  for (let position = 0; position < size; position += CHUNK) {
    const chunk = Buffer.alloc(Math.min(CHUNK, size - position));
    await handle.read(chunk, 0, chunk.length, position);
    yield chunk;
  }
}

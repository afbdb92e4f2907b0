import { randomUUID } from "node:crypto";
import { createReadStream, existsSync } from "node:fs";
import { lstat, mkdir, rename, rm, writeFile } from "node:fs/promises";
import { dirname, isAbsolute, join, relative, sep } from "node:path";
import type { ChannelEvent, Reply } from "@hooman/core";
import type { Sql } from "../database/sql.ts";

/** Files are dated by this clock, so that a node whose own is ahead does not prune what another is storing. */
export const DATABASE_TIME = "(extract(epoch FROM clock_timestamp()) * 1000)::bigint";
const PART_BYTES = 1024 * 1024;
/** How a stored path inside a node's home begins. On another node, it is the same place in that home. */
const HOME = "~/";

/** Attachments, which travel through the database to whichever node needs them. */
export class Files {
  readonly #home: string;

  constructor(home: string) {
    this.#home = home;
  }

  /** The path that every node understands. One outside the home stays as it is, and does not travel. */
  readonly shared = (path: string): string => {
    const route = relative(this.#home, path);
    const parts = route.split(sep);
    return parts[0] === ".." || isAbsolute(route) ? path : HOME + parts.join("/");
  };

  /** Another node wrote `path`, so it is resolved against a root first, where `..` leads nowhere. */
  readonly local = (path: string): string =>
    path.startsWith(HOME) ? join(this.#home, join(sep, path.slice(HOME.length))) : path;

  /**
   * Stores the files at these shared paths. One that has gone is left out, as it would be on one machine. So is
   * whatever an agent put in its place: a link leads to another file, and a pipe would stall every write.
   */
  async upload(sql: Sql, paths: readonly string[]): Promise<void> {
    for (const path of paths) {
      if (!path.startsWith(HOME) || !(await isRegularFile(this.local(path)))) continue;
      let part = 0;
      const store = (bytes: Buffer): Promise<number> =>
        sql.run(
          `INSERT INTO files VALUES ($1, $2, $3, ${DATABASE_TIME}) ON CONFLICT DO NOTHING`,
          path,
          part++,
          bytes,
        );
      for await (const bytes of createReadStream(this.local(path), { highWaterMark: PART_BYTES }))
        await store(bytes);
      if (part === 0) await store(Buffer.alloc(0));
    }
  }

  /** Puts the files at these shared paths in their place, unless they are there. */
  async download(sql: Sql, paths: readonly string[]): Promise<void> {
    for (const path of paths) {
      const target = this.local(path);
      if (!path.startsWith(HOME) || existsSync(target)) continue;
      if (!(await sql.get("SELECT FROM files WHERE path = $1 LIMIT 1", path))) continue;
      const draft = join(dirname(target), `.${randomUUID()}`);
      await mkdir(dirname(target), { recursive: true, mode: 0o700 });
      try {
        await writeFile(draft, partsOf(sql, path), { flag: "wx", mode: 0o600, flush: true });
        await rename(draft, target);
      } finally {
        await rm(draft, { force: true });
      }
    }
  }
}

function isRegularFile(path: string): Promise<boolean> {
  return lstat(path).then(
    (facts) => facts.isFile(),
    () => false,
  );
}

async function* partsOf(sql: Sql, path: string): AsyncGenerator<Buffer> {
  for (let part = 0; ; part++) {
    const row = await sql.get<{ bytes: Buffer }>(
      "SELECT bytes FROM files WHERE path = $1 AND part = $2",
      path,
      part,
    );
    if (!row) return;
    yield row.bytes;
  }
}

/** The host's own copies among an event's attachments. The others are links, which nobody may read. */
export function copiesIn({ attachments = [] }: ChannelEvent): string[] {
  return attachments.flatMap(({ path, copied }) => (copied ? [path] : []));
}

export function eventWithPaths(event: ChannelEvent, convert: (path: string) => string): ChannelEvent {
  const attachments = event.attachments?.map((file) =>
    file.copied ? { ...file, path: convert(file.path) } : file,
  );
  return attachments ? { ...event, attachments } : event;
}

export function replyWithPaths<R extends Reply>(reply: R, convert: (path: string) => string): R {
  return reply.attachments ? { ...reply, attachments: reply.attachments.map(convert) } : reply;
}

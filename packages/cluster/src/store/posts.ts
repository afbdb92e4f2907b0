import { chatsOf, MAX_POSTS, type Message, type Post, type StoredPost } from "@hooman/router";
import { toPosts } from "@hooman/store-sqlite/rows";
import type { Sql } from "../database/sql.ts";

/** A chat's posts are added under this lock, so that their ids rise in the order of their commits. */
export function postsLock({ chat }: Post): string {
  return `posts ${chat}`;
}

export async function addPosts(tx: Sql, posts: readonly Post[] = []): Promise<void> {
  for (const post of posts) {
    const sql =
      "INSERT INTO posts (chat, message, post) SELECT $1, message, $3 FROM events WHERE message = $2";
    await tx.run(sql, post.chat, post.message, JSON.stringify(post));
  }
}

/** The newest posts in the chat where `message` was written, oldest first. */
export async function postsFor(tx: Sql, message: Message): Promise<StoredPost[] | undefined> {
  const [chat, direct] = chatsOf(message);
  if (chat === undefined) return undefined;
  // Given an array of chats, PostgreSQL would plan this anew for every turn.
  const newest = (name: string): string =>
    `(SELECT id, post FROM posts WHERE fingerprint(chat) = fingerprint(${name}) ORDER BY id DESC LIMIT ${MAX_POSTS})`;
  return toPosts(await tx.all(`${newest("$1")} UNION ALL ${newest("$2")}`, chat, direct));
}

/** Also deletes the older posts of their chats, which did not fit. */
export async function removePosts(tx: Sql, told: readonly StoredPost[] = []): Promise<void> {
  for (const { chat, id } of told)
    await tx.run("DELETE FROM posts WHERE fingerprint(chat) = fingerprint($1) AND id <= $2", chat, id);
}

import { chatsOf, MAX_POSTS, type Message, type Post, type StoredPost } from "@hooman/router";
import type { Database } from "../database/database.ts";
import { type PostRow, toPosts } from "../rows.ts";

export function addPosts(db: Database, posts: readonly Post[] = []): void {
  for (const post of posts)
    db.run("INSERT INTO posts VALUES (NULL, ?, ?, ?)", post.chat, post.message, JSON.stringify(post));
}

/** The newest posts in the chat where `message` was written, oldest first. */
export function postsFor(db: Database, message: Message): StoredPost[] | undefined {
  const [chat, direct = null] = chatsOf(message);
  if (chat === undefined) return undefined;
  const sql = `SELECT id, post FROM posts WHERE chat = ? ORDER BY id DESC LIMIT ${MAX_POSTS}`;
  const rows = (direct ? [chat, direct] : [chat]).flatMap((key) => db.all<PostRow>(sql, key));
  return toPosts(rows);
}

/** Also deletes the older posts of their chats, which did not fit. */
export function removePosts(db: Database, told: readonly StoredPost[] = []): void {
  for (const { chat, id } of told) db.run("DELETE FROM posts WHERE chat = ? AND id <= ?", chat, id);
}

import { hash } from "node:crypto";
import { renderText } from "@hooman/channel-protocol/markdown";
import type { BlockChat, ReplyPart } from "@hooman/channel-protocol/server";
import type { GitHubApi } from "../api/api.ts";
import { absent } from "../api/refusals.ts";
import { commentSchema, isLogin, linkSchema } from "../api/resources.ts";
import { addressOf } from "../issue.ts";
import { toGitHubMarkdown } from "./markdown.ts";

/** GitHub takes 65,536 characters. The rest is for the stamp. */
export const LONGEST_BODY = 65_400;
/** Twice as long as a host retries a reply. */
const STAMPS_CHECKED_MS = 2 * 24 * 60 * 60 * 1000;
/** A notice can name the owner's accounts, hosts, budgets and bills. */
const WITHHELD =
  "Hooman has a notice about this request. This thread is public, so only its operator can read that, in the log.";

/** How to speak on an issue. Nobody approves here: its events are automated, and its readers may be anyone. */
export function githubChat(api: GitHubApi, repos: readonly string[], log: (text: string) => void): BlockChat {
  return {
    interactive: false,
    format: "blocks",
    fits: (blocks) => toGitHubMarkdown(blocks).length <= LONGEST_BODY,
    // An account may create 80 things a minute, wherever they are.
    chatOf: () => "",
    intervalMs: () => 1000,
    burst: 20,
    async send({ session, thread }, blocks, part) {
      const { repo, number } = addressOf(repos, session);
      let text = toGitHubMarkdown(blocks);
      if (part?.kind === "notice" && !(await api.awaitingAccess(repo, () => api.isPrivate(repo)))) {
        log(`A notice for ${session}, which is public: ${renderText(blocks)}`);
        if (part.index > 0) return undefined;
        text = WITHHELD;
      }
      const comment = { body: text + (part ? `\n\n${stampOf(part)}` : "") };
      const post = (path: string) => api.post(repo, path, comment, linkSchema);
      return api.awaitingAccess(repo, async () => {
        // If the thread has been deleted, the answer goes below the pull request.
        const reply =
          isThread(thread) && (await post(`/pulls/${number}/comments/${thread}/replies`).catch(absent));
        return (reply || (await post(`/issues/${number}/comments`))).html_url;
      });
    },
    // GitHub may have taken a comment whose response was lost. Its stamp shows that.
    async holds({ session, thread }, part) {
      const { repo, number } = addressOf(repos, session);
      const self = await api.self();
      const since = new Date(api.clock.now() - STAMPS_CHECKED_MS).toISOString().replace(/\.\d+/, "");
      for (const list of isThread(thread) ? ["pulls", "issues"] : ["issues"]) {
        const comments = await api.awaitingAccess(repo, () =>
          api.all(repo, `/${list}/${number}/comments`, commentSchema, { since }),
        );
        if (comments.some(({ user, body }) => isLogin(user, self) && body.includes(stampOf(part))))
          return true;
      }
      return false;
    },
  };
}

function isThread(thread: string | undefined): boolean {
  return /^\d+$/.test(thread ?? "");
}

function stampOf({ replyId, index }: ReplyPart): string {
  return `<!-- hooman:${hash("sha256", `${replyId}/${index}`).slice(0, 20)} -->`;
}

import { basename } from "node:path";
import type { OwnTool } from "@hooman/core";
import type { Checkout, Publication } from "@hooman/workspace";
import * as z from "zod";
import type { Libraries } from "../wiring/libraries.ts";
import { PUBLISH_BRANCH } from "../wiring/settings.ts";

const inputSchema = z.object({ name: z.string().min(1).optional(), push: z.boolean().optional() });

/** The relay lets its calls through undecided, and it asks once it can show what would be published. */
export function publishBranchTool(libraries: () => Libraries): OwnTool {
  return {
    definition: {
      name: PUBLISH_BRANCH,
      description: "Publish this checkout's commits as a branch of the real repository. Commit first.",
      inputSchema: {
        type: "object",
        properties: {
          name: { type: "string", description: "A short name for the branch. It gets the prefix hooman/." },
          push: { type: "boolean", description: "Also push it to the repository's remote." },
        },
      },
      _meta: { "anthropic/alwaysLoad": true },
    },
    async call(args, { caller, signal }) {
      const { workspaces, relay } = libraries();
      const input = inputSchema.safeParse(args);
      if (input.error) throw new Error(z.prettifyError(input.error));
      const checkout = workspaces.current(caller)?.checkout;
      if (!checkout) throw new Error("This conversation has no checkout of its own.");

      const approve = async (publication: Publication): Promise<boolean> => {
        const call = {
          name: PUBLISH_BRANCH,
          tool: PUBLISH_BRANCH,
          arguments: preview(checkout, publication),
        };
        const verdict = await relay.decidePrepared(caller, call, signal);
        if (!verdict.allowed) throw new Error(verdict.reason);
        return true;
      };
      const done = await (await workspaces.checkouts()).publish(checkout, { ...input.data, approve });
      const sentences = [
        done && `Published ${done.commit} as ${done.branch}${done.remote ? ", and pushed it" : ""}.`,
        done?.leftOut && `${done.leftOut} changed files are not committed, and were left out.`,
      ];
      return { content: [{ type: "text", text: sentences.filter(Boolean).join(" ") }] };
    },
  };
}

/** What the approver reads, and the audit trail keeps. */
function preview({ project, repository }: Checkout, publication: Publication): Record<string, unknown> {
  const { branch, commit, remote, commits, files, replaces, leftOut } = publication;
  return {
    project: project ?? basename(repository),
    branch,
    ...(remote && { "pushed to": remote }),
    commit,
    ...(replaces && { replaces }),
    [commits.length === 1 ? "1 new commit" : `${commits.length} new commits`]: commits.join("\n"),
    files,
    ...(leftOut > 0 && { "uncommitted files left out": leftOut }),
  };
}

import { stripVTControlCharacters } from "node:util";
import { type Channel, describeError, PermanentError, shorten } from "@hooman/channel-protocol/server";
import * as z from "zod";
import type { GitHubApi } from "../api/api.ts";
import { getIssue } from "../issue.ts";
import { type Access, issueInput } from "./access.ts";

const PASSED = ["success", "neutral", "skipped"];
const MOST_DETAILED = 5;
const MOST_ANNOTATIONS = 20;
const LONGEST_TEXT = 6000;
const ERROR_MARK = "##[error]";
const TIMESTAMP = /^\uFEFF?\d{4}-[\d-]+T[\d:.]+Z /gm;

const runSchema = z.object({
  id: z.number(),
  name: z.string(),
  conclusion: z.string().nullish(),
  html_url: z.string().nullish(),
  app: z.object({ slug: z.string().optional() }).nullish(),
  output: z.object({
    title: z.string().nullish(),
    summary: z.string().nullish(),
    annotations_count: z.number().default(0),
  }),
});
type Run = z.output<typeof runSchema>;

const statusSchema = z.object({
  context: z.string(),
  state: z.string(),
  description: z.string().nullish(),
  target_url: z.string().nullish(),
});
const annotationSchema = z.object({
  path: z.string(),
  start_line: z.number(),
  message: z.string().nullish(),
});

export function addCheckTools(channel: Channel, api: GitHubApi, access: Access): void {
  channel.tool({
    name: "get_failed_checks",
    description:
      "Reads the checks that failed on a pull request's head, with their errors and the end of their logs.",
    input: { issue: issueInput, name: z.string().optional().describe("Only this check") },
    effect: "reads",
    async call({ issue, name }, { caller }) {
      const address = await access.issue(caller, "read", issue);
      const { repo } = address;
      const commit = (await getIssue(api, address, true)).head?.sha;
      const unread: string[] = [];
      /** A token may be allowed only one of the two lists. */
      async function list<Item>(path: string, page: z.ZodType<Item[]>): Promise<Item[]> {
        const items: Item[] = [];
        try {
          for await (const each of api.pages(repo, `/commits/${commit}/${path}`, page)) items.push(...each);
        } catch (error) {
          unread.push(`${path}: ${reasonOf(error)}`);
        }
        return items;
      }
      const runs = await list(
        "check-runs",
        z.object({ check_runs: z.array(runSchema) }).transform((page) => page.check_runs),
      );
      const statuses = await list(
        "status",
        z.object({ statuses: z.array(statusSchema) }).transform((page) => page.statuses),
      );

      const failed: object[] = [];
      for (const run of runs.filter(({ conclusion }) => conclusion && !PASSED.includes(conclusion))) {
        if (name !== undefined && run.name !== name) continue;
        const details = failed.length < MOST_DETAILED ? await detailsOf(api, repo, run) : undefined;
        failed.push({ name: run.name, result: run.conclusion, link: run.html_url, ...details });
      }
      for (const { context, state, description, target_url } of statuses) {
        if (["failure", "error"].includes(state) && (name ?? context) === context)
          failed.push({ name: context, result: state, link: target_url, summary: description });
      }
      const running = [
        ...runs.filter(({ conclusion }) => !conclusion).map((run) => run.name),
        ...statuses.filter(({ state }) => state === "pending").map(({ context }) => context),
      ];
      return {
        commit,
        checks: runs.length + statuses.length,
        failed,
        running,
        unread: unread.join(" ") || undefined,
      };
    },
  });
}

async function detailsOf(api: GitHubApi, repo: string, { id, app, output }: Run): Promise<object> {
  const query = { per_page: MOST_ANNOTATIONS };
  const annotations =
    output.annotations_count > 0
      ? await api.get(repo, `/check-runs/${id}/annotations`, z.array(annotationSchema), query)
      : undefined;
  return {
    summary: shorten([output.title, output.summary].filter(Boolean).join("\n"), LONGEST_TEXT) || undefined,
    annotations: annotations?.map((each) =>
      shorten(`${each.path}:${each.start_line}: ${each.message}`, 1000),
    ),
    // A job of GitHub Actions has the id of its check.
    log: app?.slug === "github-actions" ? await logOf(api, repo, id).catch(reasonOf) : undefined,
  };
}

/** What comes just before the log's last error, since a job cleans up at length after that. It is never held whole. */
async function logOf(api: GitHubApi, repo: string, job: number): Promise<string> {
  const { ok, status, body } = await api.download(repo, `/actions/jobs/${job}/logs`);
  if (!ok || !body) throw new PermanentError(`Its host answered ${status}.`);
  let tail = "";
  let upToError: string | undefined;
  for await (const chunk of body.pipeThrough(new TextDecoderStream())) {
    const text = tail + chunk;
    const mark = text.lastIndexOf(ERROR_MARK);
    if (mark >= Math.max(tail.length - 1000, 0)) {
      const end = text.indexOf("\n", mark);
      upToError = text.slice(Math.max(mark - 3 * LONGEST_TEXT, 0), end < 0 ? undefined : end);
    }
    tail = text.slice(-4 * LONGEST_TEXT);
  }
  return stripVTControlCharacters((upToError ?? tail).replace(TIMESTAMP, ""))
    .slice(-LONGEST_TEXT)
    .toWellFormed();
}

function reasonOf(error: unknown): string {
  if (!(error instanceof PermanentError)) throw error;
  return `[It cannot be read. ${describeError(error)}]`;
}

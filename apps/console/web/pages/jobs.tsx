import type { Output } from "@hooman/daemon";
import { Badge } from "@mantine/core";
import type { ReactNode } from "react";
import { call } from "../data/client.ts";
import { joined, time } from "../data/format.ts";
import { usePages } from "../data/queries.ts";
import { Action } from "../parts/action.tsx";
import { Empty, Loaded, More, Page, Row, Rows } from "../parts/layout.tsx";

export function Jobs(): ReactNode {
  const pages = usePages("jobs.list", {}, ({ next }) => (next ? { cursor: next } : undefined), 2000);
  return (
    <Page title="Jobs">
      <Loaded query={pages}>
        {(data) => (
          <Rows
            empty={
              <Empty title="No jobs">
                With the `cron` channel on, ask the agent to do something on a schedule, or use `hooman jobs
                add`.
              </Empty>
            }
          >
            {data
              .flatMap(({ jobs }) => jobs)
              .map((job) => (
                <Job key={job.id} job={job} />
              ))}
          </Rows>
        )}
      </Loaded>
      <More load={pages.more} />
    </Page>
  );
}

function Job({ job }: { job: Output<"jobs.run"> }): ReactNode {
  const {
    id,
    prompt,
    schedule,
    timezone,
    owner,
    stopped,
    warning,
    last_run: last,
    next_runs: [next],
  } = job;
  return (
    <Row
      title={prompt}
      badge={stopped && <Badge color="yellow">not running</Badge>}
      note={joined(
        `${schedule} (${timezone})`,
        owner,
        stopped ?? (next && `next ${time(next)}`),
        last && `last ${last}`,
        warning,
      )}
      actions={
        <>
          <Action run={() => call("jobs.run", { id })}>Run now</Action>
          <Action run={() => call(stopped ? "jobs.resume" : "jobs.pause", { id })}>
            {stopped ? "Resume" : "Pause"}
          </Action>
        </>
      }
    />
  );
}

import { Badge, Group, NativeSelect } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { useParameter } from "../data/address.ts";
import { post } from "../data/client.ts";
import { save } from "../data/files.ts";
import { joined, shortKey, time } from "../data/format.ts";
import { usePages } from "../data/queries.ts";
import { Action } from "../parts/action.tsx";
import { Empty, Loaded, More, Page, Row, Rows } from "../parts/layout.tsx";
import { Search } from "../parts/search.tsx";

const DAY = 86_400_000;
const OUTCOMES = [
  { value: "", label: "All decisions" },
  { value: "allowed", label: "Allowed" },
  { value: "denied", label: "Denied" },
];
const PERIODS = [
  { value: "", label: "Any time" },
  { value: "1", label: "Last 24 hours" },
  { value: "7", label: "Last 7 days" },
  { value: "30", label: "Last 30 days" },
];

export function Audit(): ReactNode {
  const [text, setText] = useParameter("q");
  const [outcome, setOutcome] = useParameter("outcome");
  const [days, setDays] = useParameter("days");
  const [opened] = useState(Date.now);
  const filter = {
    text,
    allowed: outcome ? outcome === "allowed" : undefined,
    since: Number(days) ? opened - Number(days) * DAY : undefined,
  };
  const pages = usePages("audit.search", filter, ({ next }) => (next ? { before: next } : undefined), 10_000);
  const exportAll = async (): Promise<void> =>
    save("hooman-audit.csv", [await (await post("audit.csv", filter)).blob()]);
  return (
    <Page title="Audit" actions={<Action run={exportAll}>Export as CSV</Action>}>
      <Group gap="xs">
        <Search label="Filter by action, person or rule" value={text} onChange={setText} />
        <NativeSelect
          aria-label="Outcome"
          data={OUTCOMES}
          value={outcome}
          onChange={({ target }) => setOutcome(target.value)}
        />
        <NativeSelect
          aria-label="Period"
          data={PERIODS}
          value={days}
          onChange={({ target }) => setDays(target.value)}
        />
      </Group>
      <Loaded query={pages}>
        {(data) => (
          <Rows
            empty={
              <Empty title={pages.more ? "None among the latest decisions" : "No decisions"}>
                Each action that is allowed or denied is recorded here, with who or what decided.
              </Empty>
            }
          >
            {data
              .flatMap(({ decisions }) => decisions)
              .map(({ id, at, action, input, allowed, by, requester, conversation }) => (
                <Row
                  key={id}
                  title={action}
                  badge={<Badge color={allowed ? "green" : "red"}>{allowed ? "allowed" : "denied"}</Badge>}
                  note={joined(
                    time(at),
                    `by ${by}`,
                    requester && `for ${requester}`,
                    `in ${shortKey(conversation)}`,
                  )}
                >
                  {!action.includes("(") && input}
                </Row>
              ))}
          </Rows>
        )}
      </Loaded>
      <More load={pages.more}>Look further back</More>
    </Page>
  );
}

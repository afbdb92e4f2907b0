import { Paper, SegmentedControl, Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useParameter } from "../data/address.ts";
import { Refusal } from "../data/client.ts";
import { joined, shortKey } from "../data/format.ts";
import { useQuery } from "../data/queries.ts";
import { Empty, Loaded, Page } from "../parts/layout.tsx";
import { Diff } from "../parts/text.tsx";
import { Transcript } from "../parts/transcript.tsx";

const VIEWS = [
  { value: "messages", label: "Messages" },
  { value: "changes", label: "Changes" },
];

const NO_CHANGES = (
  <Empty title="No changes">
    When a conversation works in a checkout of its own, its diff is shown here.
  </Empty>
);

export default function Conversation(): ReactNode {
  const [conversation] = useParameter("key");
  const [view, setView] = useParameter("view", "messages");
  return (
    <Page
      title={shortKey(conversation) || "Conversation"}
      actions={<SegmentedControl size="xs" aria-label="View" data={VIEWS} value={view} onChange={setView} />}
    >
      {view === "changes" ? (
        <Changes conversation={conversation} />
      ) : (
        <Transcript
          conversation={conversation}
          empty={<Empty title="No messages">They may be older than `daemon.retention`.</Empty>}
        />
      )}
    </Page>
  );
}

function Changes({ conversation }: { conversation: string }): ReactNode {
  const query = useQuery("conversations.diff", { conversation }, 0);
  if (query.error instanceof Refusal && query.error.status === 404) return NO_CHANGES;
  return (
    <Loaded query={query}>
      {(diff) =>
        diff.patch ? (
          <Paper>
            <Text size="sm" fw={600} mb="xs">
              {joined(diff.branch, diff.summary, diff.truncated && "only the start is shown")}
            </Text>
            <Diff>{diff.patch}</Diff>
          </Paper>
        ) : (
          NO_CHANGES
        )
      }
    </Loaded>
  );
}

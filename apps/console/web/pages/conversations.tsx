import { Badge, Group } from "@mantine/core";
import type { ReactNode } from "react";
import { useParameter } from "../data/address.ts";
import { joined, time } from "../data/format.ts";
import { usePages, useQuery } from "../data/queries.ts";
import { Empty, Loaded, More, Page, Row, Rows } from "../parts/layout.tsx";
import { ConversationLink } from "../parts/message.tsx";
import { Search } from "../parts/search.tsx";

const PAGE = 25;

export function Conversations(): ReactNode {
  const [query, setQuery] = useParameter("q");
  return (
    <Page title="Conversations">
      <Group>
        <Search label="Search what was said" value={query} onChange={setQuery} />
      </Group>
      {query ? <Found query={query} /> : <Latest />}
    </Page>
  );
}

function Latest(): ReactNode {
  const pages = usePages(
    "conversations.list",
    { limit: PAGE },
    (page) => (page.length === PAGE ? { before: page.at(-1)?.lastMessage } : undefined),
    10_000,
  );
  return (
    <Loaded query={pages}>
      {(data) => (
        <>
          <Rows
            empty={
              <Empty title="No conversations yet">
                Each chat, ticket and job that reaches the agent is listed here.
              </Empty>
            }
          >
            {data.flat().map(({ conversation, activeAt, agent, open, pausedUntil, lastMessage }) => (
              <Row
                key={conversation}
                title={<ConversationLink conversation={conversation} />}
                badge={
                  pausedUntil ? (
                    <Badge color="yellow">paused</Badge>
                  ) : (
                    open > 0 && <Badge color="indigo">{open} open</Badge>
                  )
                }
                note={joined(time(activeAt), agent)}
              >
                <LastWords key={lastMessage} conversation={conversation} />
              </Row>
            ))}
          </Rows>
          <More load={pages.more} />
        </>
      )}
    </Loaded>
  );
}

function LastWords({ conversation }: { conversation: string }): ReactNode {
  return useQuery("messages.list", { conversation, limit: 1 }, 0).data?.messages[0]?.preview ?? "…";
}

function Found({ query }: { query: string }): ReactNode {
  return (
    <Loaded query={useQuery("history.search", { query, limit: 50 }, 10_000)}>
      {({ results }) => (
        <Rows
          empty={
            <Empty title="Nothing found">
              Try other words. A message can be found once it has been answered.
            </Empty>
          }
        >
          {results.map((hit) => (
            <Row
              key={hit.id}
              title={<ConversationLink conversation={hit.conversation} />}
              note={joined(time(hit.receivedAt), hit.from)}
            >
              {joined(hit.message, hit.answer)}
            </Row>
          ))}
        </Rows>
      )}
    </Loaded>
  );
}

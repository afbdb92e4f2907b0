import { type Card, counted, duration, partsOf, problemsOf, type Snapshot } from "@hooman/dashboard/model";
import { Alert, Anchor, Badge, Text } from "@mantine/core";
import { type ReactNode, use } from "react";
import { Link } from "wouter";
import { compact, joined, money, time } from "../data/format.ts";
import { LiveContext } from "../data/live.ts";
import { usePages, useQuery } from "../data/queries.ts";
import { Empty, Loaded, More, Page, Row, Rows, Section, Tile } from "../parts/layout.tsx";
import { ActivityBadge, ConversationLink, RetryOrDrop, StateBadge, Stop } from "../parts/message.tsx";
import { Prose } from "../parts/text.tsx";

const LEVELS = { good: "green", pending: "gray", degraded: "yellow", failing: "red" } as const;
const KEPT_PAGE = 5;

export function Now(): ReactNode {
  const { snapshot } = use(LiveContext);
  const about =
    snapshot &&
    `Version ${snapshot.status.version}, up for ${duration(snapshot.now - snapshot.status.startedAt)}`;
  return (
    <Page
      title="Now"
      actions={
        <Text size="xs" c="dimmed">
          {about}
        </Text>
      }
    >
      <Loaded query={{ data: snapshot }}>{(data) => <Overview snapshot={data} />}</Loaded>
    </Page>
  );
}

function Overview({ snapshot: { now, status, usage, lanes } }: { snapshot: Snapshot }): ReactNode {
  const open = useQuery("requests.list", { limit: 1 }, 1500).data?.total ?? 0;
  const { messages, slots } = status;
  // The messages that are kept have a list of their own here.
  const problems = problemsOf({ ...status, messages: messages && { ...messages, failed: 0, setAside: 0 } });
  const { cards, omitted, partial } = lanes.inProgress;
  return (
    <>
      {open > 0 && (
        <Alert color="yellow" py="sm">
          <Anchor component={Link} href="/approvals" c="inherit" size="sm" fw={600} underline="always">
            {counted(open, "request is", "requests are")} waiting for an answer
          </Anchor>
        </Alert>
      )}
      {problems.map(({ level, text }) => (
        <Alert key={text} color={LEVELS[level]} py="sm">
          <Prose>{text}</Prose>
        </Alert>
      ))}
      {messages && messages.failed + messages.setAside > 0 && <KeptMessages />}
      <div className="tiles">
        <Tile title="Slots in use">
          {slots.used} of {slots.max}
        </Tile>
        <Tile title="Messages waiting">{messages?.waiting ?? "?"}</Tile>
        <Tile title="Turns since the start">{compact(usage.turns)}</Tile>
        <Tile title="Cost since the start">{money(usage.usd)}</Tile>
      </div>
      <Section title="In progress">
        <Rows
          empty={
            <Empty title="Nothing is running">
              Write to the agent in one of your chats, or on the Chat page.
            </Empty>
          }
        >
          {cards.map((card) => (
            <Turn key={card.conversation} card={card} now={now} />
          ))}
        </Rows>
        {(omitted > 0 || partial) && (
          <Text size="xs" c="dimmed">
            There are more than are shown here.
          </Text>
        )}
      </Section>
      <Section title="Servers and agents">
        <Rows>
          {partsOf(status).map(({ kind, name, state, level, detail }) => (
            <Row
              key={kind + name}
              title={kind === "agent" ? `Agent ${name}` : name}
              note={detail}
              actions={<Badge color={LEVELS[level]}>{state}</Badge>}
            />
          ))}
        </Rows>
      </Section>
    </>
  );
}

function Turn({ card, now }: { card: Card; now: number }): ReactNode {
  const { conversation, since, detail, queue, preview } = card;
  return (
    <Row
      title={<ConversationLink conversation={conversation} />}
      badge={<ActivityBadge card={card} />}
      note={joined(duration(now - since), detail, queue && `${queue} waiting`)}
      actions={<Stop card={card} />}
    >
      {preview?.text}
    </Row>
  );
}

function KeptMessages(): ReactNode {
  const pages = usePages(
    "messages.list",
    { states: ["failed", "set-aside"], limit: KEPT_PAGE },
    ({ messages }) => (messages.length === KEPT_PAGE ? { before: messages.at(-1)?.id } : undefined),
  );
  return (
    <Section title="Not answered">
      <Rows>
        {(pages.data ?? [])
          .flatMap(({ messages }) => messages)
          .map(({ id, conversation, state, reason, receivedAt, preview }) => (
            <Row
              key={id}
              title={<ConversationLink conversation={conversation} />}
              badge={<StateBadge state={state} />}
              note={joined(time(receivedAt), reason)}
              actions={<RetryOrDrop id={id} state={state} />}
            >
              {preview}
            </Row>
          ))}
      </Rows>
      <More load={pages.more} />
    </Section>
  );
}

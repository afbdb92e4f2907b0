import type { Output } from "@hooman/daemon";
import { type Card, counted, duration, type Exchange } from "@hooman/dashboard/model";
import { Badge, Group, Paper, Stack, Text } from "@mantine/core";
import { type ReactNode, use, useEffect } from "react";
import { download } from "../data/files.ts";
import { compact, joined, money, time } from "../data/format.ts";
import { LiveContext } from "../data/live.ts";
import { usePages, useQuery } from "../data/queries.ts";
import { Action } from "./action.tsx";
import { Loaded, More } from "./layout.tsx";
import { Markdown } from "./markdown.tsx";
import { ActivityBadge, RetryOrDrop, StateBadge, Stop } from "./message.tsx";
import { Requests } from "./request.tsx";
import { useStayAtEnd } from "./stay-at-end.ts";

const PAGE = 20;

type Entry = Output<"conversations.transcript">[number];

/** A conversation, oldest first, which goes on growing as it runs. */
export function Transcript({ conversation, empty }: { conversation: string; empty: ReactNode }): ReactNode {
  const { snapshot, follow } = use(LiveContext);
  useEffect(() => {
    follow(conversation);
    return () => follow(undefined);
  }, [conversation, follow]);
  useStayAtEnd();
  const pages = usePages(
    "conversations.transcript",
    { conversation, limit: PAGE },
    (page) => (page.length === PAGE ? { before: page.at(-1)?.id } : undefined),
    1000,
  );
  const requests = useQuery("requests.list", { conversation }, 1000).data?.requests ?? [];
  const card = snapshot?.lanes.inProgress.cards.find((one) => one.conversation === conversation);
  const running =
    snapshot?.followed?.conversation === conversation ? snapshot.followed.exchanges.at(-1) : undefined;
  return (
    <Loaded query={pages}>
      {(data) => (
        <>
          <More load={pages.more}>Show earlier messages</More>
          {data[0]?.length === 0 && empty}
          {data
            .flat()
            .reverse()
            .map((entry) => (
              <Turn key={entry.id} entry={entry}>
                {entry.state === "running" && card?.message === entry.id && (
                  <Running card={card} exchange={running} />
                )}
              </Turn>
            ))}
          <Requests requests={requests} />
        </>
      )}
    </Loaded>
  );
}

function Turn({ entry, children }: { entry: Entry; children: ReactNode }): ReactNode {
  const { id, state, sender, receivedAt, startedAt, endedAt, usage = {}, replies } = entry;
  // An answer that had no chat to go to is kept among the steps.
  const kept = replies.some(({ kind }) => kind === "answer")
    ? undefined
    : entry.steps.findLast(({ kind }) => kind === "answer")?.detail;
  const tokens = (usage.inputTokens ?? 0) + (usage.outputTokens ?? 0);
  const cost = joined(
    startedAt && endedAt && endedAt - startedAt >= 1000 && duration(endedAt - startedAt),
    tokens && `${compact(tokens)} tokens`,
    usage.usd && money(usage.usd),
  );
  return (
    <Paper component="article" p={0} style={{ overflow: "hidden" }}>
      <Stack gap={4} px="md" py="sm" bg="var(--well)">
        <Group gap="xs">
          <Text size="xs" fw={600}>
            {sender}
          </Text>
          <Text size="xs" c="dimmed" flex={1}>
            {time(receivedAt)}
          </Text>
          <StateBadge state={state} />
          <RetryOrDrop id={id} state={state} />
        </Group>
        <Markdown>{entry.content}</Markdown>
        <Files message={id} files={entry.files} />
      </Stack>
      <Stack gap="xs" px="md" py="sm">
        <Work entry={entry} />
        {kept && <Markdown>{kept}</Markdown>}
        {replies.map((reply) => (
          <Stack key={reply.id} gap="xs" c={reply.kind === "notice" ? "dimmed" : undefined}>
            <Markdown>{reply.text}</Markdown>
            <Files message={id} files={reply.files} />
            {reply.state === "set-aside" && <Badge color="yellow">not delivered</Badge>}
          </Stack>
        ))}
        {children}
        <Text size="xs" c="dimmed">
          {joined(`Message ${id}`, cost, entry.reason)}
        </Text>
      </Stack>
    </Paper>
  );
}

/** The tools that a turn used, and the decisions on them, in order. */
function Work({ entry: { steps, decisions } }: { entry: Entry }): ReactNode {
  const tools = steps.filter(({ kind }) => kind === "tool");
  const lines = [
    ...tools.map(({ at, detail }) => ({ at, text: detail })),
    ...decisions.map(({ at, allowed, by, action }) => ({
      at,
      text: `${allowed ? "✓ Allowed" : "✗ Denied"} by ${by}: ${action}`,
    })),
  ].sort((a, b) => a.at - b.at);
  if (lines.length === 0) return null;
  return (
    <details>
      <summary>
        {joined(
          tools.length && counted(tools.length, "tool"),
          decisions.length && counted(decisions.length, "decision"),
        )}
      </summary>
      <pre className="code">{lines.map(({ text }) => text).join("\n")}</pre>
    </details>
  );
}

function Running({ card, exchange }: { card: Card; exchange: Exchange | undefined }): ReactNode {
  // Only the exchange that still runs has `tools`.
  const { tools, answer } = exchange?.tools ? exchange : { tools: [], answer: "" };
  return (
    <>
      {tools && tools.length > 0 && <pre className="code">{tools.join("\n")}</pre>}
      {answer && <Markdown>{answer}</Markdown>}
      <Group gap="xs">
        <ActivityBadge card={card} />
        <Stop card={card} />
      </Group>
    </>
  );
}

function Files({ message, files }: { message: number; files: Entry["files"] }): ReactNode {
  if (files.length === 0) return null;
  return (
    <Group gap="xs">
      {files.map((file) => (
        <Action key={file.path} run={() => download(message, file)}>
          Download {file.name}
        </Action>
      ))}
    </Group>
  );
}

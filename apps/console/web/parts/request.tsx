import type { Input, Output } from "@hooman/daemon";
import { duration } from "@hooman/dashboard/model";
import { Anchor, Button, Fieldset, Group, Paper, Stack, Text, TextInput } from "@mantine/core";
import { type ReactNode, use, useEffect, useState } from "react";
import { Link } from "wouter";
import { addressOf } from "../data/address.ts";
import { call } from "../data/client.ts";
import { shortKey } from "../data/format.ts";
import { LiveContext } from "../data/live.ts";
import { useQuery } from "../data/queries.ts";
import { useAction } from "./action.tsx";
import { Diff } from "./text.tsx";

type Request = Output<"requests.list">["requests"][number];
type Inquiry<Kind> = Extract<Request["inquiry"], { kind: Kind }>;
type Decide = (response: Input<"requests.decide">["response"]) => void;

const SETTLE_MS = 700;

/** Open approvals and questions, with the ways to answer them. */
export function Requests({ requests }: { requests: readonly Request[] }): ReactNode {
  return requests.map((request, index) => (
    <RequestCard key={request.key} request={request} position={index} />
  ));
}

/** False just after a request has appeared or moved, when a click may have been meant for another. */
function useSettled(position: number): boolean {
  const [settledAt, settle] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(settle, SETTLE_MS, position);
    return () => clearTimeout(timer);
  }, [position]);
  return settledAt === position;
}

function RequestCard({ request, position }: { request: Request; position: number }): ReactNode {
  const { key, conversation, inquiry } = request;
  const now = use(LiveContext).snapshot?.now ?? Date.now();
  const { busy, failure, run } = useAction();
  const decide: Decide = (response) => void run(() => call("requests.decide", { key, response }));
  const settled = useSettled(position);
  return (
    <Paper component="article">
      <Stack gap="sm">
        <div>
          <Text fw={600} size="sm">
            {inquiry.kind === "approval" ? inquiry.description : inquiry.question}
          </Text>
          <Text size="xs" c="dimmed">
            <Anchor component={Link} href={addressOf(conversation)} inherit underline="always">
              {shortKey(conversation)}
            </Anchor>
            {` · expires in ${duration(inquiry.expiresAt - now)}`}
          </Text>
        </div>
        <Fieldset variant="unstyled" disabled={busy} miw={0} m={0}>
          {" "}
          {inquiry.kind === "approval" ? (
            <Approval request={request} inquiry={inquiry} settled={settled} decide={decide} />
          ) : (
            <Question inquiry={inquiry} decide={decide} />
          )}
        </Fieldset>
        {failure}
      </Stack>
    </Paper>
  );
}

interface ApprovalProps {
  readonly request: Request;
  readonly inquiry: Inquiry<"approval">;
  readonly settled: boolean;
  readonly decide: Decide;
}

function Approval({ request, inquiry, settled, decide }: ApprovalProps): ReactNode {
  const [reason, setReason] = useState("");
  const whole = useQuery("requests.show", request.cut ? { key: request.key } : null, 0).data?.inquiry;
  const attachment = whole?.kind === "approval" ? whole.attachment : undefined;
  const text = attachment?.text ?? inquiry.preview;
  const allow = (behavior: "allow_once" | "allow_turn" | "allow_always") => ({
    disabled: !settled || !request.mayAllow || (request.cut && !attachment),
    onClick: () => decide({ kind: "approval", behavior }),
  });
  return (
    <Stack gap="sm">
      {inquiry.tool === "agent:edit" ? <Diff>{text}</Diff> : <pre className="code">{text}</pre>}
      {!request.mayAllow && (
        <Text size="sm">An operator asked for this, so another must allow it in the chat.</Text>
      )}
      <Group gap="xs">
        <Button variant="filled" {...allow("allow_once")}>
          Allow
        </Button>
        {inquiry.forTurn && <Button {...allow("allow_turn")}>Allow for this task</Button>}
        {inquiry.rememberable && <Button {...allow("allow_always")}>Always allow {inquiry.pattern}</Button>}
        <Group gap="xs" flex="1 1 16rem" wrap="nowrap" justify="end">
          <TextInput
            size="xs"
            flex={1}
            maw="22rem"
            aria-label="Reason for denying"
            placeholder="Reason for denying (optional)"
            value={reason}
            onChange={({ target }) => setReason(target.value)}
          />
          <Button onClick={() => decide({ kind: "approval", behavior: "deny", reason })}>Deny</Button>
        </Group>
      </Group>
    </Stack>
  );
}

function Question({ inquiry, decide }: { inquiry: Inquiry<"question">; decide: Decide }): ReactNode {
  const [text, setText] = useState("");
  return (
    <Group
      component="form"
      gap="xs"
      onSubmit={(event) => {
        event.preventDefault();
        decide({ kind: "text", text });
      }}
    >
      {inquiry.options.map((option, index) => (
        <Button key={option} onClick={() => decide({ kind: "option", index })}>
          {option}
        </Button>
      ))}
      <Group gap="xs" flex="1 1 18rem" wrap="nowrap">
        <TextInput
          size="xs"
          flex={1}
          required
          aria-label="Your answer"
          placeholder="Your answer"
          value={text}
          onChange={({ target }) => setText(target.value)}
        />
        <Button type="submit">Answer</Button>
        <Button onClick={() => decide({ kind: "dismissed" })}>Dismiss</Button>
      </Group>
    </Group>
  );
}

import type { Card } from "@hooman/dashboard/model";
import { Anchor, Badge } from "@mantine/core";
import type { ReactNode } from "react";
import { Link } from "wouter";
import { addressOf } from "../data/address.ts";
import { call } from "../data/client.ts";
import { shortKey } from "../data/format.ts";
import { Action } from "./action.tsx";

const ACTIVITIES: Readonly<Record<Card["activity"], [label: string, colour: string]>> = {
  waiting: ["waits for a slot", "gray"],
  queued: ["queued", "gray"],
  paused: ["paused", "yellow"],
  starting: ["starting", "indigo"],
  thinking: ["thinking", "indigo"],
  tool: ["using a tool", "indigo"],
  person: ["needs a person", "yellow"],
  idle: ["idle", "gray"],
  disposed: ["closed", "gray"],
};
const STATES: Readonly<Record<string, string>> = { running: "indigo", failed: "red", "set-aside": "yellow" };

export function ActivityBadge({ card }: { card: Card }): ReactNode {
  const [label, colour] = ACTIVITIES[card.activity];
  return <Badge color={colour}>{label}</Badge>;
}

export function StateBadge({ state }: { state: string }): ReactNode {
  return state !== "finished" && <Badge color={STATES[state] ?? "gray"}>{state.replace("-", " ")}</Badge>;
}

export function Stop({ card: { conversation, message } }: { card: Card }): ReactNode {
  return (
    message !== undefined && (
      <Action run={() => call("dashboard.stop", { conversation, message })}>Stop</Action>
    )
  );
}

export function RetryOrDrop({ id, state }: { id: number; state: string }): ReactNode {
  const input = { id: String(id) };
  return (
    <>
      {["failed", "set-aside", "stopped"].includes(state) && (
        <Action run={() => call("messages.retry", input)}>Retry</Action>
      )}
      {["failed", "set-aside", "waiting"].includes(state) && (
        <Action
          confirm="Drop this message? It will never be answered."
          run={() => call("messages.drop", input)}
        >
          Drop
        </Action>
      )}
    </>
  );
}

export function ConversationLink({ conversation }: { conversation: string }): ReactNode {
  return (
    <Anchor component={Link} href={addressOf(conversation)} inherit>
      {shortKey(conversation)}
    </Anchor>
  );
}

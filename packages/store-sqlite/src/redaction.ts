// How the JSON in a store's columns is rewritten when a person is erased. The PostgreSQL store shares it.
import type { Decision } from "@hooman/relay";

type Redact = (text: string) => string;

/** A column of the rows that belong to a message, and how its JSON is rewritten. */
export interface Rewrite {
  readonly table: string;
  readonly column: string;
  /** The columns that identify the row, and its message. */
  readonly key: string;
  readonly owner: string;
  apply(stored: string): string;
}

const DECISIONS = { table: "decisions", column: "decision", key: "id", owner: "message" };

/** Keeps who asked for which kind of action, and what decided. */
export const WITHOUT_ARGUMENTS: Rewrite = { ...DECISIONS, apply: (json) => bareDecision(JSON.parse(json)) };

export function redactions(redact: Redact): Rewrite[] {
  const inFields = (json: string, ...fields: string[]): string => {
    const value = JSON.parse(json);
    for (const field of fields) {
      if (value[field] === undefined) continue;
      value[field] = JSON.parse(JSON.stringify(value[field]), (_, item) =>
        typeof item === "string" ? redact(item) : item,
      );
    }
    return JSON.stringify(value);
  };
  const inDecision = (json: string): string =>
    inFields(json, "action", "input", "by") === json ? json : WITHOUT_ARGUMENTS.apply(json);
  const inSteps = (lines: string): string => lines.replace(/[^\n]+/g, (line) => inFields(line, "detail"));
  const messages = { table: "messages", key: "id", owner: "id" };
  return [
    {
      table: "events",
      column: "event",
      key: "message",
      owner: "message",
      apply: (json) => inFields(json, "event"),
    },
    {
      table: "replies",
      column: "reply",
      key: "position",
      owner: "message",
      apply: (json) => inFields(json, "text"),
    },
    { table: "posts", column: "post", key: "id", owner: "message", apply: (json) => inFields(json, "text") },
    { ...messages, column: "steps", apply: inSteps },
    { ...messages, column: "reason", apply: redact },
    { ...DECISIONS, apply: inDecision },
  ];
}

function bareDecision(decision: Decision): string {
  const bare = (text: string): string => text.replace(/\(.*/s, "");
  return JSON.stringify({
    ...decision,
    action: bare(decision.action),
    by: bare(decision.by),
    input: "[erased]",
  });
}

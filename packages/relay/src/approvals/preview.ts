// What an approver reads. It has to fit a phone, and all of it was written by a model that may be trying to
// get something past them.

import { type AgentAction, type Approval, isRecord, personOf, type Turn } from "@hooman/core";
import { createPatch, structuredPatch } from "diff";
import { type Action, isHostAccess, isOwnAction, isToolCall, nameOf } from "../action.ts";
import type { Secrets } from "../secrets.ts";

const PREVIEW_LENGTH = 2000;
const LINE_LENGTH = 120;
const NAME_LENGTH = 60;
const MAX_FIELDS = 20;
const MAX_ATTACHMENT_LENGTH = 1_000_000;
const DIFF_TIMEOUT_MS = 50;

/** Controls, and characters that are invisible or change the direction of their neighbours. */
const UNSEEN = /(?![\n\t])[\p{Cc}\p{Cf}\p{Cs}\p{Zl}\p{Zp}\p{Default_Ignorable_Code_Point}]/gu;
/** A joiner or selector inside an emoji hides nothing. */
const IN_EMOJI = /^(?:\p{Extended_Pictographic}|\p{Emoji_Modifier}|\ufe0f)[\u200d\ufe0f]$/u;

const QUESTIONS: Readonly<Record<string, string>> = {
  execute: "Run this command",
  edit: "Make this change",
  delete: "Delete this",
  move: "Move this",
  read: "Read this",
  search: "Run this search",
  fetch: "Fetch this from the web",
  switch_mode: "Switch the agent's mode",
};

const CAUSES = { person: "", automated: "an automated event from ", scheduled: "a job scheduled by " };

interface Context {
  /** The approver is in another chat than the turn's, and needs to be told which that is. */
  readonly elsewhere: boolean;
  readonly sandboxed: boolean;
}

/** A field of the preview, or with no label, a block such as a command. */
type Field = readonly [label: string | undefined, text: string];

export function describeAction(
  action: Action,
  turn: Turn,
  secrets: Secrets,
  { elsewhere, sandboxed }: Context,
): Omit<Approval, "rememberable"> & { readonly complete: boolean } {
  const line = (text: string, length = LINE_LENGTH): string =>
    fit(secrets.hide(text).replace(/\s+/g, " "), length, " ");
  const given = isToolCall(action) ? fieldsOf(action.arguments) : ownFields(action);
  const labelLength = given.length > MAX_FIELDS / 2 ? LINE_LENGTH / 2 : LINE_LENGTH;
  const fields = given
    .slice(0, MAX_FIELDS)
    .map(([label, text]): Field => [label && line(label, labelLength), secrets.hide(text)]);
  const tool = line(isToolCall(action) ? nameOf(action) : `agent:${action.kind}`);
  const { origin, senderName } = turn;
  // Anyone can choose any name, so the id is shown beside it.
  const person = senderName
    ? `${line(senderName, NAME_LENGTH)} (${line(personOf(origin))})`
    : line(personOf(origin));
  const chat = elsewhere && origin.session !== undefined ? ` in ${line(origin.session)}` : "";
  const link = elsewhere ? turn.link : undefined;
  const place = isOwnAction(action) ? (sandboxed ? ", in a sandbox" : ", on the host") : "";
  const { text, complete } = layOut(fields, given.length - fields.length);
  return {
    tool,
    description: `${line(questionAbout(action, tool), 3 * LINE_LENGTH)}? For ${CAUSES[turn.cause]}${person}${chat}${place}.${link ? `\n${link}` : ""}`,
    ...(link && { link }),
    preview: text.trim() === "" ? "(no arguments)" : text,
    complete,
    ...(!complete && { attachment: wholeOf(action, given, secrets) }),
  };
}

/** All that the preview had to cut, as a file. */
function wholeOf(action: Action, fields: readonly Field[], secrets: Secrets): Approval["attachment"] {
  const diffs = isToolCall(action) || action.command ? [] : action.diffs;
  const patches = diffs.map(({ path, oldText, newText }) =>
    createPatch(path, oldText ?? "", newText, "", "", { timeout: DIFF_TIMEOUT_MS }),
  );
  const isDiff = patches.length === fields.length && patches.every(Boolean);
  const sections = isDiff
    ? patches
    : fields.map(([label, text]) => (label === undefined ? text : `${label}:\n${text}`));
  const text = sections.join("\n\n");
  if (text.length > MAX_ATTACHMENT_LENGTH) return undefined;
  return {
    name: isDiff ? "change.diff" : "request.txt",
    text: reveal(secrets.hide(text).replaceAll("\r\n", "\n")),
  };
}

function questionAbout(action: Action, tool: string): string {
  if (isToolCall(action)) return `Use ${tool}`;
  if (isHostAccess(action)) return `Let the sandbox reach ${action.title}`;
  return QUESTIONS[action.kind] ?? `Allow "${action.title}"`;
}

function ownFields(action: AgentAction): Field[] {
  if (isHostAccess(action)) return fieldsOf({ host: action.host, port: action.port });
  const { command, diffs, paths, input, proxied, title } = action;
  const changes = diffs.map((diff): Field => [diff.path, changeOf(diff)]);
  if (command) {
    // Beside the command, only settings such as its directory matter. The rest is the agent's bookkeeping.
    const settings = isRecord(input) ? Object.entries(input) : [];
    const shown = settings.filter(
      ([key, value]) => typeof value !== "object" && !/^(command|description)$|_id$/.test(key),
    );
    return [[undefined, command], ...fieldsOf(Object.fromEntries(shown)), ...changes];
  }
  const undiffed = paths.filter((path) => !diffs.some((diff) => diff.path === path));
  const given = changes.length > 0 ? changes : fieldsOf(proxied?.arguments ?? input);
  const unnamed = undiffed.filter((path) => !given.some(([, text]) => text === path));
  // Some agents put what they are about to run nowhere but in the title.
  const told: Field[] = given.length > 0 ? given : [[undefined, title]];
  return [...unnamed.map((path): Field => ["file", path]), ...told];
}

function fieldsOf(input: unknown): Field[] {
  const textOf = (value: unknown): string =>
    typeof value === "string" && value !== "" ? value : JSON.stringify(value);
  if (input === undefined || input === null) return [];
  if (!isRecord(input)) return [[undefined, textOf(input)]];
  return Object.entries(input).map(([key, value]) => [key, textOf(value ?? null)]);
}

function changeOf({ oldText, newText }: AgentAction["diffs"][number]): string {
  const patch = structuredPatch("", "", oldText ?? "", newText, "", "", {
    context: 1,
    timeout: DIFF_TIMEOUT_MS,
  });
  if (!patch) return `(rewritten; the new text follows)\n${newText}`;
  const hunks = patch.hunks.map(({ lines }) => lines.filter((each) => !each.startsWith("\\")).join("\n"));
  return hunks.join("\n…\n") || "(no change)";
}

/** Shares the space out, shortest field first, so that a long one cannot push another out of sight. */
function layOut(shown: readonly Field[], omitted: number): { text: string; complete: boolean } {
  const fields = shown.map(([label, text]) => ({
    head: label === undefined ? "" : `${label}:${text.includes("\n") ? "\n  " : " "}`,
    // Indented, a line of one value cannot pass for another field.
    body: label === undefined ? text : text.replaceAll("\n", "\n  "),
  }));
  let left = PREVIEW_LENGTH - fields.reduce((sum, { head }) => sum + head.length, 0);
  let complete = omitted === 0;
  const shortestFirst = fields.toSorted((a, b) => a.body.length - b.body.length);
  for (const [index, field] of shortestFirst.entries()) {
    const share = Math.max(Math.floor(left / (fields.length - index)), LINE_LENGTH / 2);
    complete &&= field.body.length <= share && reveal(field.body).length <= share;
    field.body = fit(field.body, share, field.head === "" ? "\n" : "\n  ");
    left -= field.body.length;
  }
  const lines = fields.map(({ head, body }) => head + body);
  if (omitted > 0) lines.push(`[… ${omitted} more not shown …]`);
  return { text: lines.join("\n"), complete };
}

/** Cuts from the middle, because the end of a command matters as much as its start. */
function fit(text: string, length: number, gap: string): string {
  if (text.length <= length && reveal(text).length <= length) return reveal(text);
  let kept = Math.min(Math.floor((length - 40) / 2), Math.floor(text.length / 2));
  const ends = (): string[] =>
    [text.slice(0, kept), text.slice(text.length - kept)].map((end) => reveal(end.toWellFormed()));
  while (kept > 1 && ends().join("").length > length - 40) kept = Math.floor(kept / 2);
  return ends().join(`${gap}[… ${text.length - 2 * kept} characters not shown …]${gap}`);
}

function reveal(text: string): string {
  return text.replace(UNSEEN, (character, at: number) => {
    const before = [...text.slice(Math.max(0, at - 2), at)].at(-1) ?? "";
    const code = (character.codePointAt(0) ?? 0).toString(16).toUpperCase().padStart(4, "0");
    return IN_EMOJI.test(before + character) ? character : `<U+${code}>`;
  });
}

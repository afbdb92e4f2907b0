import { styleText } from "node:util";
import type { DaemonStatus } from "@hooman/daemon";
import { askStatus } from "@hooman/daemon/client";
import { counted, describePlaces, duration, partsOf, problemsOf, type Status } from "@hooman/dashboard/model";
import stringWidth from "fast-string-width";
import { report } from "../output/report.ts";
import { oneLine, padded } from "../output/table.ts";

const COLOURS = { good: "green", pending: "yellow", degraded: "yellow", failing: "red" } as const;

export interface StatusOptions {
  readonly socket: string;
  readonly json: boolean;
}

export async function showStatus({ socket, json }: StatusOptions): Promise<void> {
  const status = await askStatus(socket);
  report(json, status, () => described(status, Date.now()));
}

function described(status: DaemonStatus, now: number): string[] {
  const { version, pid, startedAt } = status;
  const problems = problemsOf(status).map(({ level, text }) =>
    styleText(["bold", COLOURS[level]], `${level === "failing" ? "✗" : "!"} ${oneLine(text)}`),
  );
  const running = `Hooman ${version} has been running for ${duration(now - startedAt)} (pid ${pid}).`;
  return [[running, ...problems], partRows(status), loadRows(status, now)].map((lines) => lines.join("\n"));
}

function partRows(status: DaemonStatus): string[] {
  const parts = partsOf(status);
  const widest = (key: "name" | "state"): number =>
    Math.max(...parts.map((part) => stringWidth(oneLine(part[key]))));
  return parts.map(({ kind, name, state, level, detail }) => {
    const server = kind === "server" ? status.servers.find((one) => one.name === name) : undefined;
    const facts = [server?.tools && counted(server.tools, "tool"), level === "good" && detail].filter(
      Boolean,
    );
    return [
      (server?.channel ? "channel" : kind).padEnd(8),
      padded(oneLine(name), widest("name")),
      padded(styleText(COLOURS[level], state), widest("state")),
      oneLine(facts.join(", ")),
    ]
      .join("  ")
      .trimEnd();
  });
}

function loadRows({ slots, messages, nodes, places = [] }: Status, now: number): string[] {
  const oldest = messages?.oldestWaiting ? `, the oldest for ${duration(now - messages.oldestWaiting)}` : "";
  const rows = {
    slots: `${slots.used} of ${slots.max} in use`,
    messages: messages && `${messages.running} running, ${messages.waiting} waiting${oldest}`,
    replies: messages && `${messages.pendingReplies} to deliver`,
    nodes: nodes?.map(({ name }) => oneLine(name)).join(", "),
  };
  const all = [
    ...Object.entries(rows),
    ...places.map((place) => ["sandbox", oneLine(describePlaces(place))] as const),
  ];
  return all.flatMap(([label, text]) => (text ? [`${label.padEnd(8)}  ${text}`] : []));
}

import type { Config } from "@hooman/config";
import { chat } from "../chat/chat.ts";
import { say } from "../output/fit.ts";
import { aliasAdvice } from "../output/own-name.ts";

/** With nothing configured, the daemon's own terminal is the first channel. */
export function welcome(
  { agent, paths }: Config,
  logFile: string | undefined,
  signal: AbortSignal,
): Promise<void> {
  const who = agent === "echo" ? "`echo`, an agent with no model" : `\`${agent}\``;
  const paragraphs = [
    `Hooman is running. Nothing is configured yet, so you are talking to ${who}. Its log is ${logFile}`,
    "Say something to try it. Then leave with Ctrl-D, and run `hooman init` to connect your agent and your chats.",
    ...aliasAdvice(),
  ];
  for (const paragraph of paragraphs) say(`${paragraph}\n`);
  return chat({ socket: paths.socket, signal });
}

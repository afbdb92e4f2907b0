import { text as readAll } from "node:stream/consumers";
import type { ChannelRequest } from "@hooman/control";
import { LocalClient } from "@hooman/control/local-client";
import { literal, printable } from "@hooman/control/printable";
import { remark } from "../output/fit.ts";
import { replyText } from "./chat.ts";
import { Requests } from "./requests.ts";
import { Screen } from "./screen.ts";
import { DEFAULT_SESSION, Turns } from "./turns.ts";

export interface SendOptions {
  readonly socket: string;
  readonly session?: string;
  /** `-`, or no word at all, stands for standard input. */
  readonly words: readonly string[];
  /** In seconds. */
  readonly timeout?: number;
}

const RESTART_GRACE_MS = 15_000;
const KEPT = "If the message was stored, it still runs, and `hooman chat` shows the reply.";

/** Sends one message and prints the answer. Everything else goes to standard error. */
export async function send({
  socket,
  session = DEFAULT_SESSION,
  words,
  timeout,
}: SendOptions): Promise<void> {
  const text = await messageOf(words);
  const id = crypto.randomUUID();
  const client = new LocalClient(socket, { session, thread: id });
  const turns = new Turns(client);
  const abandoned = Promise.withResolvers<never>();
  const abandon = (reason: string): void => abandoned.reject(new Error(`${reason} ${KEPT}`));
  let screen: Screen | undefined;
  let absence: NodeJS.Timeout | undefined;

  client.on("reply", (reply) => {
    // A chat command's result is a notice, and it is what was asked for.
    if (reply.kind === "answer" || /^\/[a-z]+( \S+)?$/.test(text)) {
      screen?.close();
      console.log(replyText(reply));
    } else if (screen) screen.print(replyText(reply));
    else remark(replyText(reply));
  });
  client.on("connection", (state) => {
    clearTimeout(absence);
    if (state === "lost")
      absence = setTimeout(abandon, RESTART_GRACE_MS, "The daemon stopped and has not come back.");
  });
  let canAsk = process.stdin.isTTY && process.stderr.isTTY;
  let requests: Requests | undefined;
  client.on("request", (request) => {
    if (!canAsk) return refuse(client, request);
    // The terminal is left alone until there is something to ask.
    screen ??= new Screen(process.stdin, process.stderr, {
      onLine: (line) => requests?.take(line.trim()),
      onInterrupt: () => abandon("Interrupted."),
      onEnd() {
        canAsk = false;
        requests?.refuseAll();
      },
    });
    requests ??= new Requests(client, screen);
    requests.add(request);
  });

  await client.connect();
  if (timeout) setTimeout(abandon, timeout * 1000, `No answer came in ${timeout} s.`).unref();
  try {
    if ((await Promise.race([turns.run(id, text), abandoned.promise])) !== "finished") {
      throw new Error("The turn did not finish.");
    }
  } finally {
    clearTimeout(absence);
    screen?.close();
    client.close();
  }
}

async function messageOf(words: readonly string[]): Promise<string> {
  const parts = words.length === 0 && !process.stdin.isTTY ? ["-"] : words;
  const piped = parts.includes("-") ? await readAll(process.stdin) : "";
  const text = parts
    .map((word) => (word === "-" ? `\n${piped}\n` : word))
    .join(" ")
    .trim();
  if (text === "")
    throw new Error('There is nothing to send. Write `hooman send "some text"`, or pipe the text in.');
  return text;
}

function refuse(client: LocalClient, request: ChannelRequest): void {
  remark(
    request.type === "ask"
      ? `Dismissed a question, because there is no terminal to answer at: ${printable(request.question)}`
      : `Denied ${literal(request.tool_name)}, because there is no terminal to approve at. A rule under permissions.allow would let it run.`,
  );
  void client.answer(request.request_id, {});
}

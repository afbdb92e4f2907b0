import type { ReplyParams } from "@hooman/channel-protocol";
import { LocalClient } from "@hooman/control/local-client";
import { printable } from "@hooman/control/printable";
import type { ChatHandlers, ChatScreen } from "@hooman/dashboard";
import { Preview } from "./preview.ts";
import { Requests } from "./requests.ts";
import { Screen } from "./screen.ts";
import { DEFAULT_SESSION, Turns } from "./turns.ts";

export interface ChatOptions {
  readonly socket: string;
  readonly session?: string;
  /** Ends the chat from outside. */
  readonly signal?: AbortSignal;
  /** Where it shows itself, if not on the whole terminal. */
  open?(handlers: ChatHandlers): ChatScreen;
}

const onTerminal = (handlers: ChatHandlers): ChatScreen =>
  new Screen(process.stdin, process.stdout, handlers);

/** Talks to the daemon on this terminal until the person leaves, or piped input has all been answered. */
export async function chat({
  socket,
  session = DEFAULT_SESSION,
  signal,
  open = onTerminal,
}: ChatOptions): Promise<void> {
  const client = new LocalClient(socket, { session });
  const turns = new Turns(client);
  const left = Promise.withResolvers<void>();
  const leave = (): void => left.resolve();
  const terminal = crypto.randomUUID();
  let inputEnded = false;
  let stopping = false;

  await client.connect();
  const screen = open({
    onLine(typed) {
      const line = typed.trim();
      if (line === "/exit" || line === "/quit") leave();
      else if (!requests.take(line) && line !== "") say(typed.trimEnd());
    },
    onInterrupt() {
      if (turns.running === 0 || stopping) return leave();
      stopping = true;
      say("/stop");
    },
    onEnd() {
      inputEnded = true;
      if (screen.interactive || turns.running === 0) leave();
      else requests.refuseAll();
    },
  });
  const requests = new Requests(client, screen);
  const preview = new Preview(screen);

  function say(text: string): void {
    screen.preview("", "sending…");
    // A line that is typed during a turn may join it. Piped lines each get their own.
    const id = screen.interactive ? `${terminal}/${crypto.randomUUID()}` : crypto.randomUUID();
    turns.run(id, text).then(ended, (error: Error) => {
      if (error.name !== "AbortError") screen.print(screen.style("red", printable(error.message)));
      ended();
    });
  }
  function ended(): void {
    if (turns.running > 0) return;
    stopping = false;
    preview.clear();
    if (inputEnded) leave();
  }

  client.on("progress", (progress) => preview.show(progress));
  client.on("reply", (reply) => {
    if (reply.kind === "answer") preview.clear();
    screen.print(
      `${reply.kind === "notice" ? screen.style("yellow", replyText(reply)) : replyText(reply)}\n`,
    );
  });
  client.on("ended", (id) => {
    preview.end(id);
    ended();
  });
  client.on("request", (request) => {
    requests.add(request);
    if (inputEnded) requests.refuseAll();
  });
  client.on("connection", (state) => {
    screen.print(
      screen.style(
        "dim",
        state === "lost" ? "The daemon has gone. Waiting for it to come back…" : "Connected again.",
      ),
    );
  });

  if (screen.interactive)
    screen.print(screen.style("dim", "/help lists the commands. Ctrl-C stops a turn, and Ctrl-D leaves.\n"));
  // Whoever read the other end of a pipe has had enough.
  process.stdout.on("error", leave);
  if (signal?.aborted) leave();
  signal?.addEventListener("abort", leave);
  await left.promise;
  signal?.removeEventListener("abort", leave);
  preview.clear();
  client.close();
  screen.close();
}

export function replyText({ text, attachments = [] }: ReplyParams): string {
  return printable([text, ...attachments.map((path) => `Attached: ${path}`)].filter(Boolean).join("\n"));
}

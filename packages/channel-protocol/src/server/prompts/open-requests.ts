import { LONGEST_TIMER_MS } from "@hooman/core";
import { CAPABILITY, METHOD } from "../../vocabulary.ts";
import {
  askRequestSchema,
  type Meta,
  type PermissionRequestParams,
  permissionRequestSchema,
  resolvedSchema,
} from "../../wire-to-server.ts";
import { describeError, PermanentError } from "../errors.ts";
import type { Host } from "../host/host.ts";
import { idsOf, type Sender } from "../inbound/admission.ts";
import type { ChatWriter } from "../outbound/chat-writer.ts";
import { retry } from "../retry.ts";
import { askInThread, type Posted, postPrompt, retirePrompt } from "./display.ts";
import {
  approval,
  type Choice,
  choicesOf,
  couldBeAnswer,
  isVerdict,
  keyOf,
  namesCode,
  outcomeOf,
  outcomeText,
  question,
  type Request,
  readAnswer,
  readVerdict,
  typingHint,
  withHints,
} from "./wording.ts";

const PREFIX = "request/";
/** A host sends its open requests again as soon as it has connected. */
const RESENT_WITHIN_MS = 5000;
/** A host says at once how an answer ended its request, unless the process that asked has died. */
const CONFIRMED_WITHIN_MS = 10_000;
const UNCONFIRMED = "not confirmed";
const CLOCK_SLACK_MS = 3000;

/** What came of pressing a button. */
export type Press = "answered" | "not-yours" | "closed";

/** What to tell a person whose press did nothing. */
export const PRESS_REFUSALS: Readonly<Partial<Record<Press, string>>> = {
  "not-yours": "This is not yours to answer.",
  closed: "This is no longer open.",
};

interface Open {
  readonly request: Request;
  /** A `restored` request was posted by an earlier process, and the host may have forgotten it. */
  state: "open" | "restored" | "answered";
  readonly posted: Promise<Posted | undefined>;
  readonly posting: AbortController;
  timer: NodeJS.Timeout;
  reminded?: boolean;
  answer?: { readonly choice: Choice; readonly name: string };
}

/** The approvals and questions that wait for a person. */
export class OpenRequests {
  /** Claude Code does not say where a request belongs, so it goes to the person who last wrote in private. */
  lastPrivateChat: Meta | undefined;
  readonly #host: Host;
  readonly #writer: ChatWriter;
  readonly #clock: { now(): number };
  readonly #open = new Map<string, Open>();
  #restoring: Promise<void> | undefined;

  constructor(host: Host, writer: ChatWriter, clock: { now(): number }) {
    this.#clock = clock;
    this.#host = host;
    this.#writer = writer;
    const { connection } = host;
    connection.on(METHOD.permissionRequest, permissionRequestSchema, (params) =>
      this.#ask(approval(params), params.attachment),
    );
    connection.on(METHOD.askRequest, askRequestSchema, (params) => this.#ask(question(params)));
    connection.on(METHOD.resolved, resolvedSchema, async ({ request_id, outcome }) => {
      await this.restore();
      this.#end(keyOf(request_id), outcomeText(outcome, this.#open.get(keyOf(request_id))?.answer));
    });
    connection.on(
      METHOD.claudePermissionRequest,
      permissionRequestSchema.unwrap().omit({ meta: true }),
      (params) => {
        const meta = this.lastPrivateChat;
        return meta?.user && this.#ask(approval({ ...params, meta, approvers: [meta.user] }));
      },
    );
  }

  /** Loads the requests that an earlier process posted, so that their buttons keep working or are removed. */
  restore(): Promise<void> {
    this.#restoring ??= retry(() => this.#host.records.list(PREFIX), this.#host.signal).then((records) => {
      for (const [, value] of records) {
        const { request, posted, outcome } = value as { request: Request; posted: Posted; outcome?: string };
        void this.#track(request, "restored", async () => posted);
        if (outcome) this.#end(keyOf(request.id), outcome);
      }
    });
    return this.#restoring;
  }

  async press(data: string, sender: Sender, admitted: boolean): Promise<Press> {
    const [key = "", index] = data.split(":");
    this.#endOverdue();
    const open = this.#open.get(key);
    const option = open && choicesOf(open.request)[Number(index)];
    if (!open || !option || open.state === "answered") return "closed";
    const user = approverAmong(open.request, idsOf(sender), admitted);
    if (user === undefined) return "not-yours";
    await this.#answer(open, option.choice, user, sender.name);
    return "answered";
  }

  /**
   * Deals with `text` from an admitted person if it is meant for an open request, and else returns nothing.
   * It decides at once, so that the events which it lets by keep their order.
   */
  type(
    typed: string,
    typist: Pick<Sender, "user" | "aliases" | "name" | "sentAt"> & Meta,
  ): Promise<void> | undefined {
    const text = typed.trim();
    if (!couldBeAnswer(text)) return undefined;
    this.#endOverdue();
    const theirs = [...this.#open.values()].flatMap((open) => {
      const { meta, askedAt } = open.request;
      const seen = this.#writer.chat.ask
        ? open.state !== "answered" && open.request.kind === "permission" && namesCode(open.request, text)
        : open.state === "open" && (typist.sentAt ?? askedAt) > askedAt - CLOCK_SLACK_MS;
      const user = approverAmong(open.request, idsOf(typist), true);
      return seen && meta.session === typist.session && user ? [{ open, user }] : [];
    });
    const [meant, another] = theirs.flatMap(({ open, user }) => {
      const choice = open.request.kind === "permission" && readVerdict(open.request, text);
      return choice ? [{ open, user, choice }] : [];
    });
    const asked = theirs.find(({ open }) => open.request.kind === "ask");
    if (meant && another) return this.#askWhich(meant.open.request.meta, theirs);
    if (meant) return this.#answer(meant.open, meant.choice, meant.user, typist.name);
    return asked && this.#answer(asked.open, readAnswer(asked.open.request, text), asked.user, typist.name);
  }

  /** Deals with an admitted person's reply to the message of the request `key`. False if it is no answer. */
  async reply(key: string, typed: string, sender: Sender): Promise<boolean> {
    const text = typed.trim();
    if (!couldBeAnswer(text)) return false;
    this.#endOverdue();
    const open = this.#open.get(key);
    if (!open || open.state === "answered") {
      if (isVerdict(text)) await this.#writer.say(sender, { text: "That request is no longer open." });
      return isVerdict(text);
    }
    const { request } = open;
    const user = approverAmong(request, idsOf(sender), true);
    if (user === undefined) return false;
    const choice = request.kind === "ask" ? readAnswer(request, text) : readVerdict(request, text);
    if (choice) await this.#answer(open, choice, user, sender.name);
    else if (!open.reminded) this.#remind(open);
    return choice !== undefined;
  }

  /** Only once, since what replies may be a program that answers every message. */
  #remind(open: Open): void {
    open.reminded = true;
    const text = `That was not read as an answer, so this still waits.\n\n${withHints(open.request)}`;
    const signal = AbortSignal.any([open.posting.signal, this.#host.signal]);
    askInThread(this.#writer, open.request, text, signal).catch((error) => {
      if (!signal.aborted) this.#host.log(`Could not ask again: ${describeError(error)}`);
    });
  }

  async #askWhich(meta: Meta, theirs: { open: Open }[]): Promise<void> {
    const choices = theirs
      .filter(({ open }) => open.request.kind === "permission")
      .map(({ open }) => `${open.request.text}\n${typingHint(open.request)}`);
    await this.#writer.say(meta, { text: ["Which one do you mean?", ...choices].join("\n\n") });
  }

  async #ask(
    given: Omit<Request, "askedAt">,
    attachment?: PermissionRequestParams["attachment"],
  ): Promise<void> {
    const started = performance.now();
    // After sleep the platform's clock lags until its next response, so until the post the later time counts.
    const request = { ...given, askedAt: Math.max(this.#clock.now(), Date.now()) };
    await this.restore();
    const key = keyOf(request.id);
    const known = this.#open.get(key);
    clearTimeout(known?.timer);
    await this.#track(known?.request ?? request, "open", async (signal) => {
      if (known) return known.posted;
      const posted = await postPrompt(this.#host, this.#writer, request, signal, attachment);
      request.askedAt = this.#clock.now() - (performance.now() - started);
      if (posted) await this.#keep(key, { request, posted });
      return posted;
    });
  }

  /** Opens the request before posting it, since a person's answer can arrive before the post call returns. */
  #track(
    request: Request,
    state: Open["state"],
    post: (signal: AbortSignal) => Promise<Posted | undefined>,
  ): Promise<unknown> {
    const key = keyOf(request.id);
    const posting = this.#open.get(key)?.posting ?? new AbortController();
    const posted = post(AbortSignal.any([posting.signal, this.#host.signal])).catch((error) => {
      if (!posting.signal.aborted) this.#host.log(`Could not ask: ${describeError(error)}`);
      // The request was never shown, so it must not consume what people type.
      this.#end(key, "cancelled");
      return undefined;
    });
    const left = state === "open" ? Math.max(request.expiresAt - Date.now(), 0) : RESENT_WITHIN_MS;
    const timer = setTimeout(() => this.#end(key, "expired"), Math.min(left, LONGEST_TIMER_MS)).unref();
    this.#open.set(key, { request, state, posted, posting, timer });
    return posted;
  }

  async #answer(open: Open, choice: Choice, user: string, name?: string): Promise<void> {
    const { connection, dialect } = this.#host;
    const { id: request_id, kind } = open.request;
    open.state = "answered";
    open.answer = { choice, name: name ?? user };
    clearTimeout(open.timer);
    open.timer = setTimeout(() => this.#giveUp(open.request), CONFIRMED_WITHIN_MS).unref();
    if (dialect === "hooman") await connection.notify(METHOD[kind], { request_id, ...choice, user });
    else {
      const behavior = outcomeOf(choice) === "allowed" ? "allow" : "deny";
      await connection.notify(METHOD.claudePermission, { request_id, behavior });
    }
    // A host with the extensions reports the outcome in `resolved`. For any other, the answer ends the request.
    if (!this.#host.has(CAPABILITY.reply))
      this.#end(keyOf(request_id), outcomeText(outcomeOf(choice), open.answer));
  }

  /** The person must not be left to think that their answer took effect. */
  #giveUp({ id, meta }: Request): void {
    this.#end(keyOf(id), UNCONFIRMED);
    this.#writer
      .say(meta, { text: "Your answer was not confirmed, so that request is probably no longer open." })
      .catch((error) => this.#host.log(`Could not report a lost answer: ${describeError(error)}`));
  }

  /** A deadline goes by the wall clock, which runs on while the machine sleeps and its timers do not. */
  #endOverdue(): void {
    for (const [key, { request, state }] of this.#open) {
      if (state !== "answered" && request.expiresAt <= Date.now()) this.#end(key, "expired");
    }
  }

  /** The record is needed only after a restart, so a failure to write it is logged and no more. */
  async #keep(key: string, record: object | null): Promise<void> {
    await this.#host.records
      .write({ [PREFIX + key]: record })
      .catch((error) => this.#host.log(`Could not note a request: ${describeError(error)}`));
  }

  #end(key: string, outcome: string): void {
    const open = this.#open.get(key);
    if (!open) return;
    this.#open.delete(key);
    clearTimeout(open.timer);
    open.posting.abort();
    open.posted
      .then(async (posted) => {
        if (!posted) return;
        // Until the buttons are gone the record stays, so that the next process can remove them.
        await this.#keep(key, { request: open.request, posted, outcome });
        await retirePrompt(this.#host, this.#writer, open.request, posted, outcome).catch((error) => {
          if (!(error instanceof PermanentError)) throw error;
          this.#host.log(`The buttons cannot be retired: ${describeError(error)}`);
        });
        await this.#keep(key, null);
      })
      .catch((error) => this.#host.log(`Could not retire the buttons: ${describeError(error)}`));
  }
}

/** The id under which a person may answer the request, if they may. */
function approverAmong(
  { approvers }: Request,
  ids: readonly string[],
  admitted: boolean,
): string | undefined {
  if (approvers) return ids.find((id) => approvers.includes(id));
  return admitted ? ids[0] : undefined;
}

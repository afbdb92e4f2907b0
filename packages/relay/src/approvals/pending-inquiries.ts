import {
  type ChannelFeature,
  HoomanError,
  type Inquiry,
  type InquiryResponse,
  type Outcome,
  type Turn,
} from "@hooman/core";
import { EventEmitter } from "eventemitter3";
import type { Channels } from "../channels.ts";
import { type Audience, includes } from "./audience.ts";
import { Deadline } from "./deadline.ts";
import type { ConsoleResponse, OpenRequest } from "./open-request.ts";

type Frame = Pick<Inquiry, "id" | "origin" | "approvers" | "expiresAt">;

/** An approval or a question, whose answer is a `T`. */
export interface InquiryRequest<T> {
  readonly kind: Inquiry["kind"];
  /** The chats to try, in order. It is called again for each answer, since the policy may have changed. */
  audiences(): readonly Audience[];
  compose(frame: Frame): Inquiry;
  /** Returns `undefined` for a response that does not fit the request, which then stays open. */
  read(response: InquiryResponse): { readonly value: T; readonly outcome: Outcome } | undefined;
  /** Whether an operator at the console may allow it. By default they may. */
  consoleMayAllow?(): boolean;
  /** If it is cancelled: whether that is because its action has been allowed another way. */
  isAllowed?(): boolean;
  /** Gets the first answer that comes after the request has ended without one. */
  late?(value: T, user: string | undefined): void;
}

export type InquiryResult<T> =
  | {
      readonly state: "answered";
      readonly value: T;
      /** Absent if an operator answered at the console. */
      readonly audience: Audience | undefined;
      /** Absent if the channel did not say who answered. */
      readonly user: string | undefined;
    }
  /** `unnamed`: an operator was in the chat, but its channel cannot tell their answer from another's. */
  | { readonly state: "nobody" | "unnamed" | "expired" | "cancelled" };

interface Listener {
  readonly inquiry: Inquiry;
  onResponse(response: InquiryResponse): void;
}

interface OpenListener extends Listener {
  readonly key: string;
  readonly openedAt: number;
  readonly conversation: string;
  mayAllow(): boolean;
  onConsole(response: ConsoleResponse): void;
}

/** How many ended questions still take a late answer. */
const MAX_ENDED = 256;

/** Holds the requests that wait for a person, approvals and questions alike. */
export class PendingInquiries {
  readonly #channels: Channels;
  readonly #now: () => number;
  readonly #open = new Map<string, OpenListener>();
  readonly #ended = new Map<string, Listener>();
  /** Emits a server's name when it connects. */
  readonly #connections = new EventEmitter();
  readonly #closing = new AbortController();

  constructor(channels: Channels, now: () => number) {
    this.#channels = channels;
    this.#now = now;
    channels.on("response", (response) => {
      const listener = this.#open.get(response.id) ?? this.#ended.get(response.id);
      if (listener?.inquiry.origin.server === response.server) listener.onResponse(response);
    });
    channels.on("connected", (server) => {
      // The server was restarted or away, and may know nothing of these.
      for (const { inquiry } of this.#open.values())
        if (inquiry.origin.server === server) channels.inquire(inquiry);
      this.#connections.emit(server);
    });
  }

  /** Waits for an answer for at most `timeout`, and no longer than the turn or `signal` last. */
  async ask<T>(
    request: InquiryRequest<T>,
    turn: Turn,
    timeout: number,
    signal: AbortSignal,
  ): Promise<InquiryResult<T>> {
    const cancelled = AbortSignal.any([signal, turn.signal, this.#closing.signal]);
    const deadline = new Deadline(timeout, this.#now);
    const whyEnded = (): "cancelled" | "expired" => (cancelled.aborted ? "cancelled" : "expired");
    try {
      return await turn.awaitPerson(async (crowded): Promise<InquiryResult<T>> => {
        const ended = AbortSignal.any([cancelled, deadline.signal, crowded]);
        let state: "nobody" | "unnamed" = "nobody";
        for (const audience of request.audiences()) {
          const { server } = audience.origin;
          const supported = await this.supports(server, request.kind, ended);
          if (ended.aborted) return { state: whyEnded() };
          if (!supported) continue;
          // Claude Code's channels name nobody, and its Telegram plugin shows a request to every paired person.
          if (!audience.restricted || this.#channels.supports(server, "named-approval")) {
            const result = await this.#show(request, turn, audience, deadline, ended, whyEnded);
            if (result.state !== "unnamed") return result;
          }
          state = "unnamed";
        }
        return { state };
      });
    } finally {
      deadline.clear();
    }
  }

  /** After a restart a turn can run before its channel has connected, so this waits for the handshake. */
  async supports(server: string, feature: ChannelFeature, signal: AbortSignal): Promise<boolean> {
    if (this.#channels.supports(server, feature) === undefined && !signal.aborted) {
      const { promise, resolve } = Promise.withResolvers<unknown>();
      this.#connections.on(server, resolve);
      signal.addEventListener("abort", resolve);
      await promise;
      this.#connections.off(server, resolve);
      signal.removeEventListener("abort", resolve);
    }
    return this.#channels.supports(server, feature) === true;
  }

  /** Oldest first. */
  list(): OpenRequest[] {
    return [...this.#open.values()].map(({ key, openedAt, conversation, inquiry, mayAllow }) => ({
      key,
      openedAt,
      conversation,
      inquiry,
      mayAllow: mayAllow(),
    }));
  }

  answerAtConsole(key: string, response: ConsoleResponse): void {
    const listener = [...this.#open.values()].find((open) => open.key === key);
    if (!listener) throw requestEnded();
    listener.onConsole(response);
  }

  /** Cancels every open request, and any that comes later. */
  close(): void {
    this.#closing.abort();
  }

  #show<T>(
    request: InquiryRequest<T>,
    { conversation }: Turn,
    { origin, users }: Audience,
    deadline: Deadline,
    ended: AbortSignal,
    whyEnded: () => "cancelled" | "expired",
  ): Promise<InquiryResult<T>> {
    let id: string;
    do id = this.#channels.newInquiryId(origin.server);
    while (this.#open.has(id) || this.#ended.has(id));
    const inquiry = request.compose({ id, origin, approvers: users, expiresAt: deadline.at });
    const { promise, resolve } = Promise.withResolvers<InquiryResult<T>>();

    const end = (result: InquiryResult<T>, outcome: Outcome): void => {
      this.#open.delete(id);
      ended.removeEventListener("abort", giveUp);
      this.#channels.resolve(inquiry, outcome, result.state === "answered" ? result.user : undefined);
      resolve(result);
    };
    const giveUp = (): void => {
      if (request.late) this.#ended.set(id, { inquiry, onResponse });
      if (this.#ended.size > MAX_ENDED) this.#ended.delete(this.#ended.keys().next().value as string);
      end({ state: whyEnded() }, request.isAllowed?.() ? "allowed" : whyEnded());
    };
    const onResponse = (response: InquiryResponse): void => {
      const { server, user } = response;
      deadline.check();
      const audience = request
        .audiences()
        .find((each) => each.origin.server === server && each.origin.session === origin.session);
      const answer = audience && includes(audience, user) ? request.read(response) : undefined;
      if (!audience || !answer) return;
      if (this.#ended.delete(id)) request.late?.(answer.value, user ?? origin.user);
      if (!this.#open.has(id)) return;
      if (user === undefined && audience.unnamed === "denies only" && answer.outcome === "allowed")
        end({ state: "unnamed" }, "cancelled");
      else end({ state: "answered", value: answer.value, audience, user }, answer.outcome);
    };

    const mayAllow = (): boolean => request.consoleMayAllow?.() ?? true;
    const onConsole = (response: ConsoleResponse): void => {
      deadline.check();
      if (!this.#open.has(id)) throw requestEnded();
      const answer = request.read({ ...response, server: origin.server, id });
      if (!answer) throw new HoomanError("invalid_input", "That answer does not fit this request.");
      if (answer.outcome === "allowed" && !mayAllow())
        throw new HoomanError(
          "invalid_input",
          "An operator asked for this, so another must allow it in the chat.",
        );
      end({ state: "answered", value: answer.value, audience: undefined, user: undefined }, answer.outcome);
    };

    // Listening comes first: the answer may arrive before `inquire` returns.
    this.#open.set(id, {
      key: crypto.randomUUID(),
      openedAt: Date.now(),
      conversation,
      inquiry,
      mayAllow,
      onResponse,
      onConsole,
    });
    ended.addEventListener("abort", giveUp);
    this.#channels.inquire(inquiry);
    return promise;
  }
}

function requestEnded(): HoomanError {
  return new HoomanError("not_found", "That request has been answered, or has ended.");
}

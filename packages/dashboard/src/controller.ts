import type { Key } from "node:readline";
import { type ChatHandlers, ChatPage, type ChatScreen } from "./chat-page.ts";
import { nameOf } from "./draw/card.ts";
import type { Pen } from "./draw/pen.ts";
import { Feed, type Watch } from "./feed.ts";
import { counted } from "./format.ts";
import type { Card } from "./model/snapshot.ts";
import { cardAfter, cardsOf, laneAfter, type Scroll, type View } from "./view.ts";

const STEPS: Readonly<Record<string, number>> = {
  down: 1,
  j: 1,
  up: -1,
  k: -1,
  pagedown: 10,
  pageup: -10,
  end: Number.MAX_SAFE_INTEGER,
  home: -Number.MAX_SAFE_INTEGER,
};

/** The daemon, in this process or another. */
export interface Source {
  readonly watch: Watch;
  /** Ends the turn of this message for good. False if that turn is already over. */
  stopTurn(conversation: string, message: number): Promise<boolean>;
  /** Runs a chat on the screen that `open` gives, until the person leaves it or `signal` aborts. */
  chat?(open: (handlers: ChatHandlers) => ChatScreen, signal: AbortSignal): Promise<void>;
}

export interface DashboardOptions {
  readonly source: Source;
  /** The person wants to leave. The dashboard stays until it is closed. */
  onQuit(): void;
  /** Given if leaving stops the daemon, and aborted once that has begun. */
  readonly stopping?: AbortSignal;
}

/** What is on the screen, and what each key does to it. */
export class Controller {
  readonly options: DashboardOptions;
  readonly feed: Feed;
  view: View = { is: "lanes" };
  scroll: Scroll = { back: 0 };
  talk: ChatPage | undefined;
  /** Shown in place of the keys until one is pressed. With `confirmed`, it is a question. */
  note: { readonly text: string; readonly confirmed?: () => void } | undefined;
  readonly #pen: Pen;
  readonly #changed: () => void;
  readonly #closed = new AbortController();
  #selected: string | undefined;
  #chatting = false;

  constructor(options: DashboardOptions, pen: Pen, changed: () => void) {
    this.options = options;
    this.#pen = pen;
    this.#changed = changed;
    this.feed = new Feed(options.source.watch, changed);
    this.feed.ask({});
  }

  /** The card that the keys act on. The selection stays with a conversation as that changes lanes. */
  get card(): Card | undefined {
    const all = cardsOf(this.feed.snapshot).flat();
    const { view } = this;
    const wanted = view.is === "follow" ? view.conversation : this.#selected;
    return (
      all.find(({ conversation }) => conversation === wanted) ?? (view.is === "lanes" ? all[0] : undefined)
    );
  }

  press(key: Key): void {
    const confirmed = this.note?.confirmed;
    this.note = undefined;
    if (key.ctrl && key.name === "c" && this.view.is !== "talk") this.options.onQuit();
    else if (confirmed) key.sequence === "y" && confirmed();
    else if (key.name === "escape") this.#show({ is: "lanes" });
    else if (this.view.is === "talk") this.#type(key);
    else if (this.view.is === "lanes") this.#select(key) || this.#command(key);
    else this.#scroll(key) || this.#command(key);
    this.#changed();
  }

  /** Pasted text is never taken for keys, and its line breaks send nothing. */
  paste(text: string): void {
    if (this.view.is === "talk" && this.talk) this.talk.typed += text.replace(/\r\n?/g, "\n");
    this.#changed();
  }

  close(): void {
    this.#closed.abort();
    this.feed.close();
  }

  #select(key: Key): boolean {
    const lanes = cardsOf(this.feed.snapshot);
    const by = stepOf(key);
    const across = lanesAcross(key);
    if (!by && !across) return false;
    const next = across ? laneAfter(lanes, this.card, across) : cardAfter(lanes, this.card, by);
    if (next) this.#selected = next.conversation;
    return true;
  }

  #scroll(key: Key): boolean {
    const by = stepOf(key);
    this.scroll.back = Math.max(0, this.scroll.back - by);
    return by !== 0;
  }

  #command(key: Key): void {
    const { card } = this;
    const input = key.sequence;
    if (input === "\r" && card) {
      this.#selected = card.conversation;
      this.#show({ is: "follow", conversation: card.conversation });
    } else if (input === "s" && this.view.is !== "log") this.#offerStop(card);
    else if (input === "l") this.#show({ is: this.view.is === "log" ? "lanes" : "log" });
    else if (input === "t") this.#chat();
    else if (input === "q") this.view.is === "lanes" ? this.#offerQuit() : this.#show({ is: "lanes" });
  }

  #type(key: Key): void {
    const { talk } = this;
    const { name, ctrl, sequence = "" } = key;
    const isText = !/[^\P{Cc}\n]/u.test(sequence);
    if (!isText && this.#scroll(key)) return;
    // Typing jumps to the end of the page, so that the request being answered is in sight.
    this.scroll.back = 0;
    if (!talk) return;
    if (isText) talk.typed += sequence;
    else if (name === "return") talk.submit();
    else if (name === "backspace" || name === "delete") talk.erase();
    else if (ctrl && name === "u") talk.typed = "";
    else if (ctrl && name === "w")
      talk.typed = talk.typed.slice(0, talk.typed.trimEnd().lastIndexOf(" ") + 1);
    else if (ctrl && name === "c") talk.handlers.onInterrupt();
    else if (ctrl && name === "d") talk.handlers.onEnd();
  }

  #show(view: View): void {
    this.view = view;
    this.scroll = { back: 0 };
    this.feed.ask({ follow: view.is === "follow" ? view.conversation : undefined, log: view.is === "log" });
  }

  /** The question names one turn, and a yes stops no other, however the lanes move meanwhile. */
  #offerStop(card: Card | undefined): void {
    const message = card?.message;
    if (!card || message === undefined) {
      this.#tell("No turn is running there.");
      return;
    }
    this.#selected = card.conversation;
    const confirmed = (): void =>
      void this.options.source.stopTurn(card.conversation, message).then(
        (stopped) => this.#tell(stopped ? "The turn was stopped." : "That turn had already ended."),
        (error: Error) => this.#tell(error.message),
      );
    this.note = { text: `Stop the turn of ${nameOf(card.conversation)} for good?`, confirmed };
  }

  #offerQuit(): void {
    const { stopping, onQuit } = this.options;
    const running = this.feed.snapshot?.status.messages?.running ?? 0;
    if (!stopping || stopping.aborted || running === 0) onQuit();
    else
      this.note = {
        text: `Stop the daemon, with ${counted(running, "message")} running?`,
        confirmed: onQuit,
      };
  }

  /** The chat starts only when asked for, since it takes the replies that would otherwise wait for `hooman chat`. */
  #chat(): void {
    const { source } = this.options;
    if (!source.chat) return;
    this.#show({ is: "talk" });
    if (this.#chatting) return;
    this.#chatting = true;
    const open = (handlers: ChatHandlers): ChatPage => {
      this.talk = new ChatPage(handlers, this.#pen, this.#changed);
      return this.talk;
    };
    void source
      .chat(open, this.#closed.signal)
      .catch((error: Error) => this.#tell(error.message))
      .finally(() => {
        [this.#chatting, this.talk] = [false, undefined];
        if (this.view.is === "talk" && !this.#closed.signal.aborted) this.#show({ is: "lanes" });
      });
  }

  #tell(text: string): void {
    this.note = { text };
    this.#changed();
  }
}

/** How many cards or rows a key moves down. */
function stepOf(key: Key): number {
  return STEPS[key.name ?? ""] ?? 0;
}

/** How many lanes a key moves to the right. */
function lanesAcross({ name, shift }: Key): 1 | 0 | -1 {
  if (name === "left" || (name === "tab" && shift)) return -1;
  return name === "right" || name === "tab" ? 1 : 0;
}

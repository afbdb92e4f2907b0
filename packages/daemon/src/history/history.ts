import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, type Origin, type Sender } from "@hooman/core";
import type { Exchange, HistoryIndex, HistoryQuery, IndexEntry, QueuedExchange } from "@hooman/router";
import { queryTerms, searchTerms } from "@hooman/toolbox/memory";
import type { Log } from "../monitoring/log.ts";
import { type Excerpt, excerptOf } from "./excerpt.ts";

const BATCH = 100;
/** While no search waits for it, the indexer rests after each batch, so that turns go first and a short batch can fill. */
const PAUSE = { first: 5000, usual: 30_000, fullBatch: 50, shortBatch: 500 };
const CATCH_UP_MS = 5000;
/** PostgreSQL's vector of terms holds 1 MB at most. */
const MOST = { characters: 50_000, terms: 15_000, termLength: 32, queryLength: 2000, queryTerms: 40 };

export interface Found {
  readonly results: Excerpt[];
  /** Older messages are still being indexed, as after an upgrade. */
  readonly incomplete: boolean;
}

/** The scope of what one id has said and been told in private. */
export function privateScope({ server, user }: Sender): string {
  return JSON.stringify(["person", server, user]);
}

/** The one scope that a message is indexed in. A ticket or a webhook may name anyone, so it never counts as them. */
export function scopeOf(
  { server, user, session }: Origin,
  conversation: string,
  { isPrivate, isAutomated }: { isPrivate: boolean; isAutomated: boolean },
): string {
  if (isPrivate && !isAutomated && user !== undefined) return privateScope({ server, user });
  return JSON.stringify(session === undefined ? ["conversation", conversation] : ["chat", server, session]);
}

/** Full-text search of past messages and answers. The index is filled in batches, behind the turns. */
export class History {
  readonly #index: HistoryIndex;
  #batches: Promise<unknown> = Promise.resolve();

  constructor(index: HistoryIndex) {
    this.#index = index;
  }

  /** Any text is a query: only its words count. */
  async search(query: string, where: Omit<HistoryQuery, "terms">): Promise<Found> {
    const terms = queryTerms(query.slice(0, MOST.queryLength))
      .slice(0, MOST.queryTerms)
      .map(({ term, prefix }) => ({ term: shortened(term), prefix }));
    const incomplete = !(await this.catchUp(AbortSignal.timeout(CATCH_UP_MS)));
    const exchanges = await this.#index.searchHistory({ ...where, terms });
    return { results: exchanges.map((each) => excerptOf(asSeen(each), terms)), incomplete };
  }

  /** Indexes what is queued, newest first. False if `signal` aborted before that was done. */
  async catchUp(signal: AbortSignal): Promise<boolean> {
    while (!signal.aborted) if ((await this.#nextBatch()) === 0) return true;
    return false;
  }

  async keepIndexing(log: Log, signal: AbortSignal): Promise<void> {
    for (let pause = PAUSE.first; !signal.aborted; pause = PAUSE.usual) {
      try {
        await sleep(pause, undefined, { signal });
        for (let size = await this.#nextBatch(); size > 0; size = await this.#nextBatch())
          await sleep(size < BATCH ? PAUSE.shortBatch : PAUSE.fullBatch, undefined, { signal });
      } catch (error) {
        if (!signal.aborted)
          log.warn(`Indexing the history failed, and will be tried again: ${messageOf(error)}`);
      }
    }
  }

  /** One batch runs at a time. Gives the number of messages in it. */
  #nextBatch(): Promise<number> {
    const batch = this.#batches.then(() => this.#indexBatch());
    // Whoever asked for the batch gets its failure.
    this.#batches = batch.catch(() => {});
    return batch;
  }

  async #indexBatch(): Promise<number> {
    const queued = await this.#index.unindexed(BATCH);
    if (queued.length > 0) await this.#index.index(queued.map(entryFor));
    return queued.length;
  }
}

function entryFor({ exchange, ...queued }: QueuedExchange): IndexEntry {
  if (!exchange) return { ...queued, scope: "", terms: [] };
  const { event, conversation, answer = "" } = asSeen(exchange);
  const isAutomated = event.automated === true && event.return === undefined;
  const texts = [event.content, answer].map((text) => text.slice(0, MOST.characters));
  return {
    ...queued,
    scope: scopeOf(event.origin, conversation, { isPrivate: event.private === true, isAutomated }),
    terms: [...new Set(searchTerms(texts.join("\n")).map(shortened))].slice(0, MOST.terms),
  };
}

/** A group never saw a job's prompt, and nobody saw a run that posted nothing or a message of the host's own. */
function asSeen(exchange: Exchange): Exchange {
  const { event } = exchange;
  // The people in a chat never saw an answer that went to another.
  const answer = event.replyTo && !event.automated ? undefined : exchange.answer;
  const isHidden =
    event.background || (event.return !== undefined && (!event.private || answer === undefined));
  return { ...exchange, answer, event: isHidden ? { ...event, content: "" } : event };
}

function shortened(term: string): string {
  return term.length > MOST.termLength ? [...term].slice(0, MOST.termLength).join("") : term;
}

import { type FilePart, filesOf, type Message } from "../models/messages.ts";
import { withoutFiles } from "../models/rewrite.ts";
import type { FileLimits } from "../providers/file-limits.ts";

/** Counts files from the newest message back, and replaces with their text those that no longer fit. */
export class FileBudget {
  #size: number;
  #count: number;

  constructor({ totalSize, count }: Pick<FileLimits, "totalSize" | "count">) {
    this.#size = totalSize;
    this.#count = count;
  }

  fit(message: Message): Message {
    const excess = new Set<FilePart>();
    for (const file of filesOf(message).reverse()) {
      this.#size -= file.data.length;
      this.#count -= 1;
      if (this.#size < 0 || this.#count < 0) excess.add(file);
    }
    return withoutFiles(message, (file) => excess.has(file));
  }
}

/** The index of the first message that the model has not answered yet. */
export function firstUnanswered(messages: readonly Message[]): number {
  return messages.findLastIndex(({ role }) => role === "assistant") + 1;
}

/**
 * The messages with their files within `limits`. Changing an old message costs the provider's cache, so once
 * the limits are passed, answered files give way down to half of them.
 */
export function withoutOldFiles(messages: readonly Message[], limits: FileLimits): readonly Message[] {
  const fit = (budget: FileBudget): Message[] =>
    messages
      .toReversed()
      .map((message) => budget.fit(message))
      .reverse();
  const fitted = fit(new FileBudget(limits));
  if (fitted.every((message, index) => message === messages[index])) return messages;
  const halved = fit(new FileBudget({ totalSize: limits.totalSize / 2, count: limits.count / 2 }));
  const from = firstUnanswered(messages);
  return [...halved.slice(0, from), ...fitted.slice(from)];
}

/** The messages without the files that this model cannot take, which an earlier model may have. */
export function forModel(messages: readonly Message[], { types, imageSize }: FileLimits): Message[] {
  const isUnfit = ({ mediaType, data }: FilePart): boolean =>
    !types.includes(mediaType) || (mediaType.startsWith("image/") && data.length > imageSize);
  return messages.map((message) => withoutFiles(message, isUnfit));
}

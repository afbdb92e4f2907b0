import {
  type FilePart,
  filesOf,
  inputText,
  isFile,
  type Message,
  type Part,
  partsOf,
  textPart,
} from "./messages.ts";

// Each of these returns the same object for a message that it does not change, so that it is not stored again.

/** Replaces the files that `drops` selects with their text. */
export function withoutFiles(message: Message, drops: (file: FilePart) => boolean = () => true): Message {
  if (!filesOf(message).some(drops)) return message;
  const { files = [], ...rest } = message;
  const textFor = ({ fallback, mediaType }: FilePart): string =>
    fallback ?? `[A file of type ${mediaType} is left out here]`;
  const content = partsOf(message).map((part): Part => {
    if (part.type !== "tool-result") return isFile(part) && drops(part) ? textPart(textFor(part)) : part;
    const value = [part.output.value, ...files.filter(drops).map(textFor)].join("\n");
    return { ...part, output: { ...part.output, value } };
  });
  const kept = files.filter((file) => !drops(file));
  return { ...rest, content, ...(kept.length > 0 && { files: kept }) };
}

/** Drops thoughts, and the signatures and ids that tie the rest of a reply to them. */
export function withoutReasoning(message: Message): Message {
  const isPlain = (part: Part): boolean => !/^(reasoning|custom)/.test(part.type);
  const isSigned = (part: Part): boolean => "providerOptions" in part && part.providerOptions !== undefined;
  const parts = partsOf(message);
  if (parts.every((part) => isPlain(part) && !isSigned(part))) return message;
  const kept = parts.filter((part) => isPlain(part) && !(part.type === "text" && !part.text));
  return { ...message, content: kept.map((part) => ({ ...part, providerOptions: undefined })) };
}

/** Tells calls and their results in words, which every provider takes, whatever their ids and order. */
export function withoutCalls(message: Message): Message {
  if (!partsOf(message).some(({ type }) => type.startsWith("tool-"))) return message;
  const content = partsOf(withoutReasoning(message)).map((part) => {
    if (part.type === "tool-call") return textPart(`[I called ${part.toolName} with ${inputText(part)}]`);
    if (part.type !== "tool-result") return part;
    return textPart(`[Not from the user, but what ${part.toolName} returned]\n${part.output.value}`);
  });
  return {
    role: message.role === "tool" ? "user" : message.role,
    content: [...content, ...(message.files ?? [])],
  };
}

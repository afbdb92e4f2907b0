/** The start and the end of `text` in about `maxBytes`, with `note` in the place of the rest. */
export function excerpt(text: string, maxBytes: number, note: (missing: number) => string): string {
  if (Buffer.byteLength(text) <= maxBytes) return text;
  const [bytes, half] = [Buffer.from(text), Math.max(1, Math.floor(maxBytes / 2))];
  // A cut may divide a character.
  const head = bytes.toString("utf8", 0, half).replace(/\ufffd$/, "");
  const tail = bytes.toString("utf8", bytes.length - half).replace(/^\ufffd{1,3}/, "");
  return `${head}\n${note(text.length - head.length - tail.length)}\n${tail}`;
}

const UNSPACED = String.raw`[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
const LETTER = String.raw`[\p{L}\p{N}\p{M}]`;
const MAX_QUERY_TERMS = 200;

let terms: RegExp | undefined;

/**
 * The words to index and to search by, free of case, accents and any query syntax. Where a script does not
 * part its words with spaces, each character and each adjacent pair stands in for them.
 */
export function searchTerms(text: string): string[] {
  // Compiled at first use: these classes are large, and the daemon's start should not pay for them.
  terms ??= new RegExp(
    `([${UNSPACED}&&${LETTER}]+)|[${LETTER}--${UNSPACED}]+|\\p{Extended_Pictographic}`,
    "gv",
  );
  const plain = text
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|\p{Variation_Selector}/gu, "")
    .normalize("NFC")
    .toLowerCase();
  return [...plain.matchAll(terms)].flatMap(([word, unspaced]) => {
    if (!unspaced) return word;
    const characters = [...unspaced];
    return [...characters, ...characters.slice(1).map((character, index) => characters[index] + character)];
  });
}

/** What a query looks for. A longer term also matches as the `prefix` of a word. */
export function queryTerms(query: string): { term: string; prefix: boolean }[] {
  const distinct = [...new Set(searchTerms(query))].slice(0, MAX_QUERY_TERMS);
  return distinct.map((term) => ({ term, prefix: term.length > 3 }));
}

// Models announce their tool calls: "Let me check the calendar." Only what is surely no more than that counts as
// narration. A needless sentence in a chat costs less than a lost fact, so other languages are always kept.

const MAX_LENGTH = 200;

const FILLER =
  "ok|okay|sure|alright|all right|got it|great|good|perfect|of course|certainly|on it|hold on|hmm+";
const WAIT = "(?:just |give me )?(?:one|a) (?:moment|second|sec|minute)(?:,? please)?|working on (?:it|that)";
const LEAD_IN = `(?:(?:${FILLER}|now|first|next|then)[,\\s—–-]+)*`;
const INTENT = "let me|let's|i'll|i will|i'm going to|i am going to|i need to";
const ADVERB = "(?:(?:now|first|also|just|quickly|go ahead and) )*";
const VERB =
  "check|double-check|look|take a|have a|see|search|find|read|fetch|get|pull|open|list|run|try|test|verify|inspect|" +
  "examine|explore|investigate|review|start|begin|save|store|note|remember|write|create|edit|update|fix|do|use|help|think";
const GERUND = "(?:check|look|search|read|fetch|runn|sav|think|work|open|test)ing";

const ANNOUNCEMENT = new RegExp(
  `^${LEAD_IN}(?:(?:${INTENT}) ${ADVERB}(?:${VERB})|(?:i'm )?${GERUND})\\b(.*)$`,
);
const INTERJECTION = new RegExp(`^${LEAD_IN}(?:${FILLER}|${WAIT})$`);
/** A figure, a quotation, an address, a second clause or a statement. */
const MAY_HOLD_A_FACT =
  /[\d,;:"“(?@—–]|\b(?:because|since|but|so|as|which|instead|is|are|was|were|has|have|will|can|won't)\b|\b(?:that|it's) (?!for\b|up\b|now\b)\S/;
/** After "checking" or "running", these start an object. Another word may be a verb, as in "Running helps". */
const OBJECT = /^(?: (?:the|your|a|an|it|that|this|them|for|up|at|into|on|now)\b|$)/;

export function isNarration(text: string): boolean {
  if (text.length > MAX_LENGTH) return false;
  const sentences = text
    .toLowerCase()
    .replaceAll("’", "'")
    .split(/[.!…:]+(?:\s+|$)|\n+/);
  return sentences.every((sentence) => sentence === "" || announces(sentence.trim()));
}

function announces(sentence: string): boolean {
  if (INTERJECTION.test(sentence)) return true;
  const rest = ANNOUNCEMENT.exec(sentence)?.[1];
  if (rest === undefined || MAY_HOLD_A_FACT.test(rest)) return false;
  return !sentence.slice(0, sentence.length - rest.length).endsWith("ing") || OBJECT.test(rest);
}

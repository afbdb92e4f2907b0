// Models announce their tool calls: "Let me check the calendar." Only what is surely no more than that counts as
// narration. A needless sentence in a chat costs less than a lost fact, so other languages are always kept.

const MAX_LENGTH = 200;

const FILLER = "ok|okay|sure|alright|all right|got it|great|good|perfect|of course|certainly|hmm+";
const WAIT = "(?:just |give me )?(?:one|a) (?:moment|second|sec|minute)(?:,? please)?|on it|hold on";
const LEAD_IN = `(?:(?:${FILLER}|now|first|next|then)[,\\s—–-]+)*`;
const INTENT = "(?:let me|let's|i'll|i will|i'm going to|i am going to|i need to) ";
const ADVERBS = "(?:(?:now|first|also|just|quickly|go ahead and) )*";
const VERB =
  "check|double-check|look|take a|have a|see|search|find|read|fetch|get|pull|open|list|run|try|test|verify|" +
  "inspect|examine|explore|investigate|review|start|begin|write|create|edit|update|fix|do|help|think";
const MEMORY_VERB = "save|store|note|remember";
const GERUND = "(?:i'm )?(?:check|look|search|read|fetch|runn|sav|think|work|open|test)ing";
/** Without an object, these may start a statement, as in "Running helps" and "I'll remember Bob left". */
const OBJECT = "(?= (?:the|your|a|an|it|that|this|them|for|up|at|into|on|now)\\b|$)";

const ANNOUNCEMENT = new RegExp(
  `^${LEAD_IN}(?:${INTENT}${ADVERBS}(?:(?:${VERB})\\b|(?:${MEMORY_VERB})${OBJECT})|${GERUND}${OBJECT}|(?:${WAIT})$)(.*)$`,
);
const ONLY_FILLER = new RegExp(`^${LEAD_IN}(?:${FILLER})$`);
/** A figure, a quotation, an address, a time, a second clause or a statement. */
const MAY_HOLD_A_FACT = new RegExp(
  [
    String.raw`[\d,;:"“(?@—–]`,
    String.raw`\b(?:tomorrow|tonight|later|because|since|but|so|as|which|instead)\b`,
    String.raw`\b(?:is|are|was|were|has|have|will|can|won't)\b`,
    String.raw`\b(?:that|it's) (?!for\b|up\b|now\b)\S`,
  ].join("|"),
);

/** A filler alone is no narration, since "Sure." or "Good." may be the answer to a question. */
export function isNarration(text: string): boolean {
  if (text.length > MAX_LENGTH) return false;
  const sentences = text
    .toLowerCase()
    .replaceAll("’", "'")
    .split(/[.!…:]+(?:\s+|$)|\n+/)
    .map((sentence) => sentence.trim())
    .filter((sentence) => sentence !== "" && !ONLY_FILLER.test(sentence));
  return sentences.length > 0 && sentences.every(announces);
}

function announces(sentence: string): boolean {
  const rest = ANNOUNCEMENT.exec(sentence)?.[1];
  return rest !== undefined && !MAY_HOLD_A_FACT.test(rest);
}

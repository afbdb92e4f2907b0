/** A run of at least `least` backticks that nothing in `code` can close. */
export function backticksAround(code: string, least: number): string {
  const runs: string[] = code.match(/`+/g) ?? [];
  return "`".repeat(runs.reduce((most, run) => Math.max(most, run.length + 1), least));
}

/** `word` as one argument of a POSIX shell's command line. It is quoted only where that is needed. */
export function shellQuote(word: string): string {
  return /^[\w./:=@%+,-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`;
}

/** One line of the report. Unless all is well, `text` ends with the fix. */
export interface Finding {
  readonly level: "ok" | "warning" | "problem";
  readonly subject: string;
  readonly text: string;
}

export const ok = (subject: string, text: string): Finding => ({ level: "ok", subject, text });
export const warning = (subject: string, text: string): Finding => ({ level: "warning", subject, text });
export const problem = (subject: string, text: string): Finding => ({ level: "problem", subject, text });

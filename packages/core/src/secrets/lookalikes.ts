import { SECRET_WORD } from "./names.ts";

/** What stands where a secret was, in a log, a chat, the audit trail and the shown configuration alike. */
export const REDACTED = "[redacted]";

/** In each, the first group is what stays. */
const SECRET_SHAPES = [
  /(-----BEGIN [A-Z ]*PRIVATE KEY-----)[\s\S]*/g,
  /(\b(?:Bearer|Basic) )[\w.~+/=-]{8,}/g,
  /(:\/\/[^\s/:@]*:)[^\s/@]+(?=@)/g,
  /(\s(?:-u|--user) +["']?[^\s:]+:)[^\s"']+/g,
  new RegExp(
    `((?:${SECRET_WORD})\\w{0,20}["']?\\s?[=:]\\s?|--[\\w-]{0,20}(?:${SECRET_WORD}) )(?:"[^"]*"?|'[^']*'?|[^\\s"'&;]+)`,
    "gi",
  ),
  /()\b(?:sk-|[sr]k_live_|xox[a-z]-|xapp-|gh[pousr]_|github_pat_|glpat-|npm_|whsec_|AKIA|AIza|ATATT|eyJ)[\w.=-]{12,}/g,
  /(\d{6,12}:)[\w-]{30,}/g,
];
/** Most texts have none, and one search is quicker than one for each shape. */
const ANY_SHAPE = new RegExp(SECRET_SHAPES.map(({ source }) => source).join("|"), "i");

/** Hides what looks like a secret, such as a private key, a well-known kind of token or `password=…`. */
export function hideLookalikes(text: string): string {
  if (!ANY_SHAPE.test(text)) return text;
  return SECRET_SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${REDACTED}`), text);
}

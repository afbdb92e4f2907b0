import { MASKED, Mask, SHORTEST_SECRET } from "@hooman/subprocess/mask";

/** A private key is recognised by its first line, which may be this far back. */
const LONGEST_SECRET = 8192;

const SECRET_WORD =
  "passw(?:or)?d|passphrase|secret|token(?!s)|(?:api|access|private)[_-]?key|authorization|cookie|credential";
const SECRET_KEY = new RegExp(SECRET_WORD, "i");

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
/** Most texts have none, and one look is quicker than seven. */
const ANY_SHAPE = new RegExp(SECRET_SHAPES.map(({ source }) => source).join("|"), "i");

/**
 * Shortens text for a record or a screen, without the known secrets or what looks like one. An approver gets
 * only `hide`, since a guess could keep from them just what they need to see.
 */
export class Secrets extends Mask {
  /** The start of `text`, without known values or what looks like one. Its cost is bounded by `length`. */
  override excerpt(text: string, length: number): string {
    // Most keys and many values are too short to hold any.
    if (text.length < SHORTEST_SECRET) return text;
    const end = this.safeCut(text, length);
    const known = this.hide(text.slice(0, end));
    const masked = (ANY_SHAPE.test(known) ? withoutShapes(known) : known).toWellFormed();
    return end < text.length ? `${masked}… (${text.length} characters)` : masked;
  }

  /** The end of a text that may still be growing, masked like an excerpt. Its cost is bounded too. */
  ending(text: string, length: number): string {
    const recent = this.hideUnfinished(text.slice(-(length + LONGEST_SECRET)));
    const masked = this.excerpt(recent, recent.length);
    const whole = text.length <= length + LONGEST_SECRET && masked.length <= length;
    return whole ? masked : `…${masked.slice(-length).toWellFormed()}`;
  }

  /** `value` in the manner of JSON, masked, in about `length` characters however large it is. */
  sketch(value: unknown, length: number): string {
    let left = length;
    const draw = (part: unknown): string => {
      if (typeof part !== "object" || part === null) {
        const text = JSON.stringify(
          typeof part === "string" ? this.excerpt(part, length / 4) : (part ?? null),
        );
        left -= text.length;
        return text;
      }
      const isArray = Array.isArray(part);
      const members: string[] = [];
      for (const key of isArray ? part.keys() : Object.keys(part)) {
        left -= 2;
        if (left <= 0) {
          members.push("…");
          break;
        }
        const member = (part as Record<string | number, unknown>)[key];
        if (typeof key === "number") members.push(draw(member));
        else members.push(`${draw(key)}:${draw(SECRET_KEY.test(key) ? MASKED : member)}`);
      }
      return isArray ? `[${members}]` : `{${members}}`;
    };
    return draw(value);
  }
}

function withoutShapes(text: string): string {
  return SECRET_SHAPES.reduce((rest, shape) => rest.replace(shape, `$1${MASKED}`), text);
}

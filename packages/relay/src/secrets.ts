import { isExactNumber, isSecretName, REDACTED, Redactor } from "@hooman/core";

/** A private key is recognised by its first line, which may be this far back. */
const MAX_SECRET_LENGTH = 8192;

/** Shortens text and values for a record or a screen, without the known secrets or what looks like one. */
export class Secrets extends Redactor {
  /** The end of a text that may still be growing, masked like an excerpt. Its cost is bounded too. */
  ending(text: string, length: number): string {
    const recent = this.hideUnfinished(text.slice(-(length + MAX_SECRET_LENGTH)));
    const masked = this.excerpt(recent, recent.length);
    const whole = text.length <= length + MAX_SECRET_LENGTH && masked.length <= length;
    return whole ? masked : `…${masked.slice(-length).toWellFormed()}`;
  }

  /** `value` as JSON-like text with its secrets masked, cut to about `length` characters. */
  sketch(value: unknown, length: number): string {
    let left = length;
    const render = (part: unknown): string => {
      if (typeof part !== "object" || part === null || isExactNumber(part)) {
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
        if (typeof key === "number") members.push(render(member));
        else members.push(`${render(key)}:${render(isSecretName(key) ? REDACTED : member)}`);
      }
      return isArray ? `[${members}]` : `{${members}}`;
    };
    return render(value);
  }
}

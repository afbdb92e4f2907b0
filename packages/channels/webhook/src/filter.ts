import { type Path, parsePath, valueAt } from "@hooman/channel-protocol";
import type { HttpRequest } from "@hooman/channel-protocol/server";
import * as z from "zod";

interface Condition {
  readonly subject: { readonly header: string } | { readonly path: Path };
  readonly negated: boolean;
  readonly values: readonly string[];
}

/** A call passes if it meets every condition. */
export type Filter = readonly Condition[];

const CONDITION = /^(header:)?\s*([^\s=!|]+)\s*(!?=)\s*([^=].*)$/s;
const EXAMPLE = "header:X-GitHub-Event=issues, action=opened|reopened, sender.type!=Bot";

export const filterSchema: z.ZodType<Filter> = z
  .string()
  .default("")
  .transform((text, context) =>
    (text.trim() === "" ? [] : text.split(",")).map((part): Condition => {
      const [, header, name = "", operator, values] = CONDITION.exec(part.trim()) ?? [];
      const path = parsePath(name);
      if (!path || !values || /&&|\|\||;.*=/.test(values)) {
        context.addIssue(`"${part.trim()}" is no condition. Write them as in: ${EXAMPLE}`);
        return z.NEVER;
      }
      return {
        subject: header ? { header: name.toLowerCase() } : { path },
        negated: operator === "!=",
        values: values.split("|").map((value) => value.trim().replace(/^"(.*)"$/s, "$1")),
      };
    }),
  );

export function passes(filter: Filter, { headers }: HttpRequest, payload: unknown): boolean {
  return filter.every(({ subject, negated, values }) => {
    const found = "header" in subject ? headers[subject.header] : valueAt(payload, subject.path);
    const texts = [found]
      .flat()
      .flatMap((each) => (each === undefined || typeof each === "object" ? [] : String(each)));
    return texts.some((text) => values.includes(text) || values.includes("*")) !== negated;
  });
}

import type * as z from "zod";
import { type Findings, type Place, suggest, within } from "../problem.ts";

type Issue = z.core.$ZodIssue;

const KINDS: Readonly<Record<string, string>> = {
  array: "a list in [ ]",
  object: "an object in { }",
  record: "an object in { }",
  string: "text in double quotes",
  boolean: "true or false, without quotes",
  number: "a number, without quotes",
};

/** Parses `value`, and puts each fault into `findings` in words that say what to write instead. */
export function check<T>(
  schema: z.ZodType<T>,
  value: unknown,
  place: Place,
  findings: Findings,
): T | undefined {
  // Compiling a parser costs more than the one parse that it would speed up.
  const result = schema.safeParse(value, { error: explain, jitless: true });
  for (const issue of result.error?.issues ?? []) report(issue, place, findings);
  return result.data;
}

function report(issue: Issue, outer: Place, findings: Findings): void {
  const place = within(outer, ...issue.path);
  // For a union, report the branch whose type the value has, since its message is the most specific.
  const branch =
    issue.code === "invalid_union"
      ? issue.errors.find((issues) =>
          issues.every(({ code, path }) => code !== "invalid_type" || path.length > 0),
        )
      : undefined;
  if (branch) for (const inner of branch) report(inner, place, findings);
  else if (issue.code === "unrecognized_keys") {
    const messages = issue.message.split("\n");
    for (const [index, key] of issue.keys.entries()) findings.fail(within(place, key), messages[index] ?? "");
  } else findings.fail(place, issue.message);
}

function explain(issue: z.core.$ZodRawIssue): string | undefined {
  switch (issue.code) {
    case "invalid_type": {
      const kind = KINDS[issue.expected] ?? issue.expected;
      return issue.input === undefined ? `is missing. Add it, as ${kind}.` : `must be ${kind}.`;
    }
    case "invalid_value": {
      const known = issue.values.map(String);
      if (typeof issue.input !== "string") return `must be one of: ${known.join(", ")}.`;
      return `cannot be "${issue.input}". ${suggest(issue.input, known)}`;
    }
    case "unrecognized_keys": {
      const known = Object.keys((issue.inst as z.ZodObject).shape);
      return issue.keys.map((key) => `is not a known key. ${suggest(key, known)}`).join("\n");
    }
    default:
      return undefined;
  }
}

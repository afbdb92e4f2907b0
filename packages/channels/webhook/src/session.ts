import { hash } from "node:crypto";
import { valueAt } from "@hooman/channel-protocol";
import type { Hook } from "./hooks.ts";

const LONGEST = 200;

/** The hook's name and the values at its paths. Different values never give the same session. */
export function sessionOf({ name, session }: Hook, payload: unknown): string {
  const values = session.map((path) => {
    const value = valueAt(payload, path);
    return typeof value === "string" || typeof value === "number" ? String(value) : undefined;
  });
  if (values.every((value) => value === undefined)) return name;
  const whole = [name, ...(values.length > 1 ? values.map(escaped) : values)].join(":");
  if (whole.length <= LONGEST) return whole;
  return `${whole.slice(0, LONGEST - 64).toWellFormed()}~${hash("sha256", whole)}`;
}

function escaped(value: string | undefined): string {
  return value?.replaceAll("%", "%25").replaceAll(":", "%3A") ?? "%";
}

import type { Conditions } from "./preset.ts";

/** An agent's own tools, under each ACP kind whose being off removes them. A tool may be under several. */
export type ToolsByKind = Readonly<Record<string, readonly string[]>>;

export function toolsThatAreOff(tools: ToolsByKind, { isOff }: Conditions): string[] {
  return [...new Set(Object.entries(tools).flatMap(([kind, names]) => (isOff(kind) ? names : [])))];
}

export function toolsThatAreOn(tools: ToolsByKind, conditions: Conditions): string[] {
  const off = toolsThatAreOff(tools, conditions);
  return [...new Set(Object.values(tools).flat())].filter((name) => !off.includes(name));
}

/** Agents run commands that only read without asking, which would get round these kinds. */
export function commandsMustAsk({ isOff }: Conditions): boolean {
  return isOff("read") || isOff("search");
}

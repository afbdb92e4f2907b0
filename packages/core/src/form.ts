import type { Answer, Question } from "./contracts/question.ts";

const MOST_FIELDS = 20;
const ATTEMPTS = 3;

interface Choices {
  readonly enum?: readonly string[] | null;
  readonly enumNames?: readonly string[] | null;
  readonly oneOf?: readonly { readonly const: string; readonly title?: string }[] | null;
  readonly anyOf?: Choices["oneOf"];
}

interface Field extends Choices {
  readonly type?: string;
  readonly title?: string | null;
  readonly description?: string | null;
  readonly items?: Choices;
}

/** A request for input, in the shape that MCP's and ACP's elicitation share. */
export interface Form {
  readonly message: string;
  readonly requestedSchema: {
    readonly properties?: Readonly<Record<string, object>>;
    readonly required?: readonly string[] | null;
  };
}

type Value = string | number | boolean | string[];
type Option = { readonly label: string; readonly value: Value };
type Ask = (question: Question) => Promise<Answer>;

export type FormResult =
  | { readonly action: "accept"; readonly content: Record<string, Value> }
  | { readonly action: "decline" | "cancel" };

/** Puts a form to a person as one question for each field. A form without fields is a yes or a no. */
export async function fillForm({ message, requestedSchema }: Form, ask: Ask): Promise<FormResult> {
  const all: [string, Field][] = Object.entries(requestedSchema.properties ?? {});
  const required = new Set(requestedSchema.required);
  if (all.length > MOST_FIELDS) return { action: "decline" };
  if (all.length === 0) {
    const agreed = await askField(message, { type: "boolean" }, ask);
    return agreed === true ? { action: "accept", content: {} } : { action: "decline" };
  }

  // Claude Code and Codex follow each choice with an optional box for another answer. In a chat any
  // question takes free text, so the box is filled from the choice's answer instead of being asked.
  const boxes = new Map<string, string>();
  for (const [index, [key, field]] of all.entries()) {
    const [next = "", box] = all[index + 1] ?? [];
    const isBox = /^_(custom|note|other)$/.test(next.slice(key.length)) && next.startsWith(key);
    if (isBox && box?.type === "string" && !required.has(next) && optionsOf(field).length > 0)
      boxes.set(key, next);
  }

  const content = new Map<string, Value>();
  const fields = all.filter(([key]) => ![...boxes.values()].includes(key));
  for (const [index, [key, field]] of fields.entries()) {
    const label = [field.title, field.description].filter(Boolean).join(": ") || (fields.length > 1 && key);
    const value = await askField([index === 0 && message, label].filter(Boolean).join("\n\n"), field, ask);
    if (value === undefined) {
      if (required.has(key) || content.size === 0) return { action: "cancel" };
      continue;
    }
    const listed = optionsOf(field).some((option) => String(option.value) === String(value));
    const box = listed || required.has(key) ? undefined : boxes.get(key);
    content.set(box ?? key, box ? String(value) : value);
  }
  return { action: "accept", content: Object.fromEntries(content) };
}

async function askField(text: string, field: Field, ask: Ask): Promise<Value | undefined> {
  const options = optionsOf(field);
  let question = text;
  for (let attempt = 0; attempt < ATTEMPTS; attempt++) {
    const answer = await ask({ question, options: options.map(({ label }) => label) });
    if (answer.kind === "option") return options[answer.index]?.value;
    if (answer.kind !== "text") break;
    const typed = answer.text.trim();
    const value =
      options.find(({ label }) => label.toLowerCase() === typed.toLowerCase())?.value ?? read(typed, field);
    if (value !== undefined) return value;
    const wanted = { boolean: "yes or no", integer: "a whole number" }[String(field.type)] ?? "a number";
    question = `Please answer with ${wanted}.\n\n${text}`;
  }
  return undefined;
}

function read(text: string, { type }: Field): Value | undefined {
  const number = text === "" ? Number.NaN : Number(text);
  if (type === "boolean") return undefined;
  if (type === "integer") return Number.isSafeInteger(number) ? number : undefined;
  if (type === "number") return Number.isFinite(number) ? number : undefined;
  return type === "array" ? text.split(",").map((item) => item.trim()) : text;
}

function optionsOf(field: Field): Option[] {
  if (field.type === "boolean") return [true, false].map((value) => ({ label: value ? "Yes" : "No", value }));
  const choices = field.items ?? field;
  const titled = (choices.oneOf ?? choices.anyOf)?.map((item) => ({
    label: item.title ?? item.const,
    value: item.const,
  }));
  const options =
    titled ?? choices.enum?.map((value, index) => ({ label: choices.enumNames?.[index] ?? value, value }));
  return (options ?? []).map(({ label, value }) => ({
    label: String(label),
    value: field.items ? [value] : value,
  }));
}

import { printable } from "@hooman/control/printable";

/** A list under its heading, or nothing if it is empty. */
export function bullets(heading: string, items: readonly string[]): string | false {
  return items.length > 0 && [heading, ...items.map((item) => `- ${printable(item)}`)].join("\n");
}

import * as z from "zod";
import type { Json } from "../../../channel-protocol/test/fake-api.ts";

const text = z
  .string()
  .min(1)
  .refine((value) => value.isWellFormed(), "half of a surrogate pair");
const style = z.partialRecord(z.enum(["bold", "italic", "strike", "code"]), z.boolean()).optional();
const inlines = z
  .array(
    z.discriminatedUnion("type", [
      z.strictObject({ type: z.literal("text"), text, style }),
      z.strictObject({ type: z.literal("link"), url: text, text, style }),
    ]),
  )
  .min(1);
const section = z.strictObject({ type: z.literal("rich_text_section"), elements: inlines });
const richText = z.discriminatedUnion("type", [
  section,
  z.strictObject({
    type: z.enum(["rich_text_quote", "rich_text_preformatted"]),
    border: z.literal([0, 1]).optional(),
    elements: inlines,
  }),
  z.strictObject({
    type: z.literal("rich_text_list"),
    style: z.enum(["bullet", "ordered"]),
    indent: z.int().min(0).max(8),
    offset: z.int().min(0).optional(),
    elements: z.array(section).min(1),
  }),
]);
const plainText = (limit: number) =>
  z.strictObject({ type: z.literal("plain_text"), text: text.max(limit), emoji: z.boolean().optional() });
const button = z.strictObject({
  type: z.literal("button"),
  action_id: text.max(255),
  text: plainText(75),
  value: text.max(2000),
  style: z.enum(["primary", "danger"]).optional(),
});

/** The part of Block Kit in which text cannot turn into a mention, with Slack's limits. */
export const blocksSchema = z
  .array(
    z.discriminatedUnion("type", [
      z.strictObject({
        type: z.literal("rich_text"),
        block_id: text.max(255).optional(),
        elements: z.array(richText).min(1),
      }),
      z.strictObject({ type: z.literal("context"), elements: z.array(plainText(3000)).min(1).max(10) }),
      z.strictObject({
        type: z.literal("actions"),
        elements: z
          .array(button)
          .min(1)
          .max(25)
          .refine((buttons) => new Set(buttons.map((each) => each.action_id)).size === buttons.length),
      }),
    ]),
  )
  .max(50)
  .refine((blocks) => shownText(blocks).length <= 12_000, "msg_blocks_too_long");

export type Blocks = z.infer<typeof blocksSchema>;

/** The text that a person would see in blocks, without the buttons. */
export function shownText(node: Json): string {
  if (Array.isArray(node)) return node.map(shownText).join("");
  return node.type === "actions" ? "" : node.elements ? shownText(node.elements) : (node.text ?? "");
}

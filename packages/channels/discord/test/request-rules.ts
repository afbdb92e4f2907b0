// What the channel may send to Discord. Any other field is a fault, and so is a post that could notify or fetch.
import * as z from "zod";

const id = z.string().regex(/^\d+$/);
const limit = (most: number) => z.coerce.number().int().min(1).max(most).optional();
const button = z.strictObject({
  type: z.literal(2),
  style: z.int().min(1).max(4),
  label: z.string().min(1).max(80),
  custom_id: z.string().min(1).max(100),
});
const message = {
  content: z
    .string()
    .max(2000)
    .regex(/\S/)
    .refine((text) => text.isWellFormed())
    .optional(),
  allowed_mentions: z.strictObject({ parse: z.tuple([]) }),
  flags: z.int().refine((flags) => flags & 4, "embeds must be suppressed"),
  components: z
    .array(z.strictObject({ type: z.literal(1), components: z.array(button).min(1).max(5) }))
    .max(5)
    .optional(),
};
const described = { name: z.string().regex(/^[a-z_-]{1,32}$/), description: z.string().min(1).max(100) };

export const RULES = {
  none: z.strictObject({}),
  post: z.strictObject({
    ...message,
    nonce: z.string().max(25).optional(),
    enforce_nonce: z.boolean().optional(),
  }),
  edit: z.strictObject(message),
  history: z
    .strictObject({ before: id.optional(), after: id.optional(), limit: limit(100) })
    .refine(({ before, after }) => !(before && after)),
  guilds: z.strictObject({ after: id.optional(), limit: limit(200) }),
  archived: z.strictObject({ before: z.string().optional(), limit: limit(100) }),
  direct: z.strictObject({ recipient_id: id }),
  callback: z.union([
    z.strictObject({ type: z.literal(4), data: z.strictObject(message) }),
    z.strictObject({ type: z.literal(5), data: z.strictObject({ flags: z.literal(64) }) }),
    z.strictObject({ type: z.literal(6) }),
  ]),
  commands: z.array(
    z.strictObject({
      ...described,
      options: z.array(z.strictObject({ ...described, type: z.literal(3) })).optional(),
      contexts: z.array(z.int().min(0).max(2)),
      integration_types: z.array(z.int().min(0).max(1)),
    }),
  ),
};

const token = z.string();
export const GATEWAY_RULES = z.union([
  z.strictObject({ op: z.literal(1), d: z.int().nullable() }),
  z.strictObject({
    op: z.literal(2),
    d: z.object({
      token,
      intents: z.int(),
      properties: z.strictObject({ os: z.string(), browser: z.string(), device: z.string() }),
    }),
  }),
  z.strictObject({ op: z.literal(6), d: z.strictObject({ token, session_id: z.string(), seq: z.int() }) }),
]);

import * as z from "zod";

/** Who can read a comment. */
export interface Audience {
  /** A service desk's customers cannot see it. */
  readonly internal: boolean;
  /** Only this role or group can, as in `role:Developers`. */
  readonly restriction?: string;
}

export const restrictionSchema = z.string().regex(/^(role|group):./, "expected role:NAME or group:NAME");

/**
 * An audience travels as its event's `thread`, which comes back with the reply. Hosts merge only the messages
 * of one thread, so no turn answers two audiences.
 */
export function threadOf({ internal, restriction }: Audience): string {
  return [internal && "internal", restriction].filter(Boolean).join(" ") || "everyone";
}

/** Nothing is returned for a thread that is not ours. */
export function audienceOf(thread: string | undefined): Audience | undefined {
  if (thread === "everyone") return { internal: false };
  const [whole, internal, restriction] = /^(internal ?)?((?:role|group):.+)?$/s.exec(thread ?? "") ?? [];
  return whole ? { internal: internal !== undefined, restriction } : undefined;
}

/** The fields of a new comment that keep it to its audience. */
export function visibilityOf({ internal, restriction }: Audience) {
  const [, type, value] = /^(\w+):(.+)$/s.exec(restriction ?? "") ?? [];
  return {
    visibility: type ? { type, value } : undefined,
    properties: internal ? [{ key: "sd.public.comment", value: { internal } }] : [],
  };
}

export function inServiceDesk(fields: Readonly<Record<string, unknown>>): boolean {
  return z.object({ projectTypeKey: z.literal("service_desk") }).safeParse(fields.project).success;
}

import * as z from "zod";

/** A backup is a gzipped tar of a home. This is its first entry. */
export const MANIFEST = "hooman-backup.json";
export const FORMAT = 1;
/** Names the database that a backup of PostgreSQL is restored into. */
export const STORE_VARIABLE = "HOOMAN_STORE_URL";

export const manifestSchema = z.object({
  format: z.int().positive(),
  /** The home that it was taken from. */
  home: z.string().min(1),
  at: z.number(),
  /** The secrets that it lacks, in sentences. */
  leftOut: z.array(z.string()),
  /** Present if the store was in PostgreSQL. */
  database: z
    .object({
      version: z.int().positive(),
      tables: z.array(z.object({ name: z.string(), columns: z.array(z.string()).readonly() })).readonly(),
      sequences: z.array(z.object({ name: z.string(), last: z.int() })).readonly(),
    })
    .optional(),
});

export type Manifest = z.output<typeof manifestSchema>;

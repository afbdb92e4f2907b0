import * as z from "zod";

/** A backup is a gzipped tar of a home. This is its first entry. */
export const MANIFEST = "hooman-backup.json";
export const FORMAT = 1;

export const manifestSchema = z.object({
  format: z.int().positive(),
  /** The home that it was taken from. */
  home: z.string().min(1),
  at: z.number(),
  /** The secrets that it lacks, in sentences. */
  leftOut: z.array(z.string()),
});

export type Manifest = z.output<typeof manifestSchema>;

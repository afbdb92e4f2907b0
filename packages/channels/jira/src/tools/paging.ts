import * as z from "zod";

export const limit = z.int().min(1).max(100).default(20);
export const paging = { limit, start: z.int().min(0).default(0).describe("The previous result's next") };

export function pageQuery({ start, limit }: { start: number; limit: number }): Record<string, number> {
  return { startAt: start, maxResults: limit };
}

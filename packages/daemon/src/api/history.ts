import * as z from "zod";
import { limit, operation } from "./operation.ts";

export const history = {
  /** The exchanges of every conversation, or of one, that best match the words of `query`. */
  "history.search": operation(
    z.object({ query: z.string(), conversation: z.string().optional(), limit: limit.max(100).default(20) }),
    ({ query, ...where }, { parts }) => parts.history.search(query, where),
  ),
};

import { IMAGE_TYPES, PDF } from "@hooman/toolbox";
import type { Model } from "./resolve-model.ts";

/** The files that a model can be sent. Sizes are counted in base64, as the providers count them. */
export interface FileLimits {
  readonly types: readonly string[];
  readonly imageSize: number;
  /** For all the files of one request. */
  readonly totalSize: number;
  readonly count: number;
}

/** Gemini takes 20 MB a request, and Anthropic allows only small images once there are more than 20. */
export const LARGEST_LIMITS: FileLimits = {
  types: [...IMAGE_TYPES, PDF],
  imageSize: 18_000_000,
  totalSize: 18_000_000,
  count: 20,
};

const WITHOUT_GIF = IMAGE_TYPES.filter((type) => type !== "image/gif");
const CLAUDE_IMAGE_SIZE = 5 * 2 ** 20;

export function fileLimits({ kind, model }: Model): FileLimits {
  return { ...LARGEST_LIMITS, ...vendorLimits(kind, model) };
}

function vendorLimits(kind: string, model: string): Partial<FileLimits> {
  switch (kind) {
    case "anthropic":
      return { imageSize: CLAUDE_IMAGE_SIZE };
    case "openai":
      return {};
    case "google":
      return { types: [...WITHOUT_GIF, PDF] };
    case "openrouter": {
      // For a model that reads no PDFs, OpenRouter would charge for having each one scanned.
      const vendor = /^(anthropic(?=\/)|google(?=\/gemini)|openai(?=\/(?!gpt-oss)))/.exec(model)?.[0];
      return vendorLimits(vendor ?? "", model);
    }
    case "groq":
      return { types: IMAGE_TYPES, imageSize: 4_000_000, totalSize: 4_000_000, count: 5 };
    case "xai":
      return { types: ["image/png", "image/jpeg"] };
    case "ollama":
      return { types: WITHOUT_GIF };
    default:
      return { types: IMAGE_TYPES };
  }
}

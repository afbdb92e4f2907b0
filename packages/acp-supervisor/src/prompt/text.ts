import type { ContentBlock } from "@agentclientprotocol/sdk";
import type { Preset } from "../presets/preset.ts";

export function textBlock(text: string, instructions: string, preset: Preset | undefined): ContentBlock {
  const preamble = instructions && `<instructions>\n${instructions}\n</instructions>\n\n`;
  return { type: "text", text: escaped(preamble + text, preset) };
}

export function escaped(text: string, preset: Preset | undefined): string {
  return preset?.escape?.(text) ?? text;
}

import { claude } from "./claude/preset.ts";
import { codex } from "./codex/preset.ts";
import { copilot } from "./copilot/preset.ts";
import { gemini } from "./gemini/preset.ts";
import { opencode } from "./opencode/preset.ts";
import type { Preset } from "./preset.ts";
import { qwen } from "./qwen/preset.ts";

export type PresetName = "claude" | "codex" | "copilot" | "gemini" | "opencode" | "qwen" | "builtin" | "echo";

const own = {
  reportsCost: false,
  variables: [],
  projectSettings: [],
  privateFiles: [],
  systemPromptMeta: (instructions: string): string => instructions,
};

/** The agents that work by name alone. */
export const PRESETS: Readonly<Record<PresetName, Preset>> = {
  claude,
  codex,
  copilot,
  gemini,
  opencode,
  qwen,
  builtin: {
    ...own,
    title: "The built-in agent",
    login: "Check the provider's key under `providers`.",
    confinesItself: true,
    marksRetries: true,
    takesPdfs: true,
    searchesTools: "always",
  },
  echo: { ...own, title: "The echo agent", wantsBareText: true },
};

export function recognise(reportedName: string | undefined): Preset | undefined {
  return reportedName
    ? Object.values(PRESETS).find((preset) => preset.reportedName === reportedName)
    : undefined;
}

export type {
  AgentAction,
  AgentFailure,
  AgentSession,
  SessionRequest,
  TurnResult,
  TurnUpdate,
  Usage,
} from "@hooman/core";
export type { AgentHost, Equipment } from "./host.ts";
export { type AgentEntry, findCommand } from "./launch/entry.ts";
export { cannotSwitchOff } from "./launch/restrictions.ts";
export { sandboxObstacle } from "./launch/sandboxed.ts";
export type { Limits } from "./limits.ts";
export { PRESETS, type PresetName } from "./presets/index.ts";
export type { Preset } from "./presets/preset.ts";
export type { AgentStatus } from "./process/status.ts";
export type { Opening, Prompt, Session } from "./runtime.ts";
export { AcpSupervisor, type SupervisorEvents, type SupervisorOptions } from "./supervisor.ts";

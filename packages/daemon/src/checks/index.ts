export { diagnose } from "./diagnose.ts";
export { type Finding, ok, problem, warning } from "./finding.ts";
export { faultOf, type Probe, type ProbeApi, type ProbeOptions, probe, settledStatus } from "./probe.ts";
export { findOffPath, usualFolders } from "./programs.ts";
export { whyNoSandbox } from "./sandbox.ts";

/** The chat commands that a Hooman daemon answers itself, for a platform's menu. */
export const CHAT_COMMANDS: readonly { readonly command: string; readonly description: string }[] = [
  { command: "stop", description: "Stop the current answer" },
  { command: "new", description: "Start a new conversation" },
  { command: "sessions", description: "List your earlier sessions" },
  { command: "resume", description: "Continue an earlier session" },
  { command: "retry", description: "Run your last message again" },
  { command: "project", description: "Show or choose the project" },
  { command: "diff", description: "Show what has changed in the project" },
  { command: "status", description: "Show what is running" },
  { command: "usage", description: "Show what this has cost" },
  { command: "model", description: "Show or change the model" },
  { command: "mode", description: "Show or change the agent's mode" },
  { command: "agent", description: "Show or change the agent" },
  { command: "jobs", description: "List your scheduled jobs" },
  { command: "help", description: "List the commands" },
];

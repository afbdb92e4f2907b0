// An action as patterns see it. Import it lazily: it loads the parsers.

import { dirname } from "node:path";
import type { AgentAction } from "@hooman/core";
import { FILE_KINDS, isHostAccess, targetsOf } from "../action.ts";
import { matchesAddress, webAddress } from "./addresses.ts";
import { matchesCommand, routinePattern } from "./commands.ts";
import { matchesPath, pathInSession, type SessionDirectories } from "./paths.ts";
import { simpleCommands } from "./shell.ts";

/** One of the commands, files or addresses of an action. Each must be allowed. */
export interface Part {
  readonly target: string;
  /** The patterns that "Always" may have stored for it. The first is the narrowest, and is offered. */
  readonly patterns: readonly string[];
  matches(pattern: string): boolean | Promise<boolean>;
}

const MAX_PARTS = 50;
/** A folder is offered on a button only under a name that reads as what it is. */
const PLAIN_FOLDER = /^[\w.@+/-]+$/;

/** Empty for an action that no pattern can allow. */
export async function partsOf(
  action: AgentAction,
  directories: () => SessionDirectories | undefined,
): Promise<Part[]> {
  const { kind, command } = action;
  const targets = targetsOf(action);
  let parts: Part[] = [];
  if (kind === "execute") parts = commandParts(command ?? "");
  else if (kind === "fetch") parts = targets.map((target) => addressPart(target, isHostAccess(action)));
  else if (FILE_KINDS.includes(kind) && targets.length <= MAX_PARTS)
    parts = await Promise.all(targets.map((target) => filePart(target, directories())));
  return parts.length <= MAX_PARTS ? parts : [];
}

function commandParts(line: string): Part[] {
  return (simpleCommands(line) ?? []).map((command) => {
    const routine = routinePattern(command);
    return {
      target: command.text,
      patterns: routine ? [routine] : [],
      matches: (pattern) => matchesCommand(pattern, command),
    };
  });
}

function addressPart(target: string, isHost: boolean): Part {
  const host = isHost ? undefined : webAddress(target)?.host;
  return { target, patterns: host ? [host] : [], matches: (pattern) => matchesAddress(pattern, target) };
}

async function filePart(target: string, directories: SessionDirectories | undefined): Promise<Part> {
  const inSession = directories && (await pathInSession(directories, target));
  const patterns: string[] = [];
  for (let folder = dirname(inSession ?? "."); folder !== "."; folder = dirname(folder)) {
    const pattern = `${folder}/**`;
    if (PLAIN_FOLDER.test(folder) && (await matchesPath(pattern, target, inSession))) patterns.push(pattern);
  }
  return { target, patterns, matches: (pattern) => matchesPath(pattern, target, inSession) };
}

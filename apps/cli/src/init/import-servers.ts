import { homedir } from "node:os";
import { join } from "node:path";
import { ConfigError, findSecrets, readConfigFile } from "@hooman/config";
import { serverSlug } from "@hooman/core";
import { type Setup, unknownValue } from "./setup.ts";

interface Found {
  readonly host: string;
  readonly entry: Record<string, unknown>;
}

/** Copies the servers that the person picks from their other hosts. Returns their names. */
export async function importServers(setup: Setup): Promise<string[]> {
  const { flags, dialogue } = setup;
  const config = setup.config();
  const project = config.agents[config.agent]?.cwd ?? process.cwd();
  const found = findServers(project);
  const offered = [...found].filter(([name]) => setup.placeOf(name).written === undefined);
  const choices = offered.map(([value, { host }]) => ({ value, label: `${value} (${host})` }));
  const names =
    flags.import ??
    (choices.length > 0
      ? await dialogue.some("Which of your other hosts' servers should the agent have?", choices)
      : []);

  const imported: string[] = [];
  for (const name of names) {
    const server = found.get(name);
    if (!server) throw unknownValue("--import", name, [...found.keys()]);
    if (await copyServer(setup, name, server.entry, project)) imported.push(name);
  }
  return imported;
}

function findServers(project: string): Map<string, Found> {
  const home = homedir();
  const applications =
    process.platform === "darwin"
      ? join(home, "Library", "Application Support")
      : process.env.XDG_CONFIG_HOME || join(home, ".config");
  const files = [
    ["Claude Desktop", join(applications, "Claude", "claude_desktop_config.json")],
    ["Claude Code", join(home, ".claude.json")],
    ["Cursor", join(home, ".cursor", "mcp.json")],
    ["VS Code", join(applications, "Code", "User", "mcp.json")],
    ["Claude Code, this project", join(project, ".mcp.json")],
    ["Cursor, this project", join(project, ".cursor", "mcp.json")],
    ["VS Code, this project", join(project, ".vscode", "mcp.json")],
  ] as const;
  const found = new Map<string, Found>();
  for (const [host, file] of files) {
    try {
      const { mcpServers, servers } = readConfigFile(file);
      for (const [name, entry] of Object.entries(mcpServers ?? servers ?? {})) {
        if (entry?.disabled === true || found.has(name)) continue;
        // A project's servers are started from the project, and their relative paths count on that.
        found.set(name, {
          host,
          entry: host.endsWith("project") && entry?.command ? { cwd: project, ...entry } : entry,
        });
      }
    } catch (error) {
      // Another program's broken file is no reason to stop.
      if (!(error instanceof ConfigError)) throw error;
    }
  }
  return found;
}

async function copyServer(setup: Setup, name: string, original: unknown, project: string): Promise<boolean> {
  const { dialogue } = setup;
  const { environment } = setup.config();
  const inJson = (text: string): string => JSON.stringify(text).slice(1, -1);
  const variables: Record<string, string> = {};
  let json = JSON.stringify(original).replaceAll(`\${workspaceFolder}`, () => inJson(project));

  // Shortest first, so that `Bearer x` keeps its first word.
  for (const secret of findSecrets(original, []).reverse()) {
    if (secret.includes("${") || !json.includes(inJson(secret))) continue;
    const count = Object.keys(variables).length;
    const variable = variableName(`${name}_secret${count > 0 ? `_${count + 1}` : ""}`);
    variables[variable] = secret;
    json = json.replaceAll(inJson(secret), () => `\${${variable}}`);
  }
  for (const [reference, input = ""] of new Map(
    [...json.matchAll(/\$\{input:([^}]+)\}/g)].map(([all, id]) => [all, id]),
  )) {
    const variable = variableName(input);
    const question = {
      message: `${name} needs a value for ${input}`,
      secret: true,
      scripted: `Set ${variable} for ${name}.`,
    };
    variables[variable] = environment[variable] || (await dialogue.text(question));
    json = json.replaceAll(reference, () => `\${${variable}}`);
  }

  const entry: unknown = JSON.parse(json);
  const { file, key, written } = setup.placeOf(name);
  if (
    !(await setup.mayWrite(`The server "${name}"`, written, entry)) ||
    !(await setup.saveSecrets(variables))
  )
    return false;
  setup.edit(file, [[key, entry]]);
  try {
    setup.config([`servers.${name}`]);
    dialogue.tell(`Copied ${name}.`);
    return true;
  } catch (error) {
    setup.edit(file, [[key, written]]);
    if (!dialogue.interactive) throw error;
    dialogue.warn(`${name} was not copied. ${(error as Error).message}`);
    return false;
  }
}

function variableName(text: string): string {
  return serverSlug(text).toUpperCase().replace(/^\d/, "_$&");
}

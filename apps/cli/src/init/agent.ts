import { statSync } from "node:fs";
import { homedir } from "node:os";
import { resolve } from "node:path";
import { findCommand, PRESETS, type PresetName } from "@hooman/acp-supervisor";
import { type Environment, expandTilde, readConfigFile, readDotenv } from "@hooman/config";
import { matchesPattern } from "@hooman/core";
import type { Choice } from "./dialogue.ts";
import { chooseModel } from "./model.ts";
import { withServers } from "./probe.ts";
import { type Setup, unknownValue } from "./setup.ts";

const NAMES = Object.keys(PRESETS) as PresetName[];

export async function chooseAgent(setup: Setup): Promise<void> {
  const { flags, dialogue, paths } = setup;
  const written = readConfigFile(paths.config).agent;
  const before = setup.config();
  const hasOne = written !== undefined || before.llms.length > 0;
  const flagged = [flags.agent, flags.cwd, flags.model, flags.provider].some((flag) => flag !== undefined);
  if (hasOne && !flagged && (await dialogue.confirm(`Keep the agent "${before.agent}"?`, true))) return;

  const name =
    flags.agent ??
    (await dialogue.one(
      "Which agent should answer?",
      choices(before.environment),
      `Name the agent with --agent: ${NAMES.join(", ")}.`,
    ));
  const preset = NAMES.find((each) => each === name);
  if (!preset) throw unknownValue("--agent", name, NAMES);
  const cwd = preset === "echo" ? undefined : await chooseDirectory(setup);
  const model = preset === "builtin" ? undefined : flags.model;
  const entry = cwd || model ? { preset, cwd, model } : preset;
  // Without flags, the person has just declined to keep it.
  if (flagged && !(await setup.mayWrite(`The agent in ${paths.config}`, written, entry))) return;
  if (preset === "builtin") await chooseModel(setup);
  else await keepKeys(setup, preset);
  setup.edit(paths.config, [[["agent"], entry]]);

  if (!flags.check) return;
  const config = setup.config();
  const { title } = PRESETS[preset];
  const fault = await dialogue.during(`Starting ${title.replace(/^The/, "the")}`, () =>
    withServers(config, {}, (probe) => probe.tryAgent(config.agent)),
  );
  if (fault) dialogue.warn(`${fault} Messages wait until it works, and \`hooman doctor\` checks it again.`);
  else dialogue.tell(`${title} starts.`);
}

/** What is installed comes first, then what has a key. */
function choices(env: Environment): Choice[] {
  const ranked = NAMES.map((value) => {
    const { title: label, program } = PRESETS[value];
    if (!program)
      return {
        value,
        label,
        hint: value === "echo" ? "no model, for trying things out" : "any model with an API",
        rank: 2,
      };
    const [key] = vendorVariables(value, env).filter((name) => /_(KEY|TOKEN)$/.test(name));
    // Claude Code and Codex speak ACP through an adapter, which uses the login of the plain command.
    if (findCommand(program.command, env) ?? findCommand(value, env))
      return { value, label: `${label} (installed)`, rank: 0 };
    return {
      value,
      label: key ? `${label} (found ${key})` : label,
      hint: "npx downloads it",
      rank: key ? 1 : 2,
    };
  });
  return ranked.sort((a, b) => a.rank - b.rank);
}

async function chooseDirectory({ flags, dialogue }: Setup): Promise<string | undefined> {
  for (let given = flags.cwd; ; given = undefined) {
    const message =
      "Which project directory should it work in? Leave it empty to give each conversation a private one.";
    const typed = given ?? (await dialogue.text({ message, fallback: "", scripted: "" }));
    if (typed === "") return undefined;
    const path = resolve(expandTilde(typed, homedir()));
    if (statSync(path, { throwIfNoEntry: false })?.isDirectory()) return path;
    if (!dialogue.interactive)
      throw new Error(`--cwd: ${path} is not a directory. Create it, or name another.`);
    dialogue.warn(`${path} is not a directory.`);
  }
}

/** A service has no shell, so a key that only the shell holds would be missed there. */
async function keepKeys(setup: Setup, preset: PresetName): Promise<void> {
  const saved = readDotenv(setup.paths.dotenv);
  const names = vendorVariables(preset, process.env).filter(
    (name) => /_(KEY|TOKEN|BASE_URL|MODEL)$/.test(name) && !saved[name],
  );
  if (names.length === 0) return;
  if (
    !(await setup.dialogue.confirm(
      `Save ${names.join(", ")} from this shell in ${setup.paths.dotenv}?`,
      true,
    ))
  )
    return;
  await setup.saveSecrets(Object.fromEntries(names.map((name) => [name, process.env[name] ?? ""])));
}

function vendorVariables(preset: PresetName, env: Environment): string[] {
  return Object.keys(env).filter(
    (name) => env[name] && PRESETS[preset].variables.some((pattern) => matchesPattern(pattern, name)),
  );
}

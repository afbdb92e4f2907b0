import { hash } from "node:crypto";
import { type Config, redact } from "@hooman/config";
import { isRecord } from "@hooman/core";
import type { Difference } from "@hooman/dashboard/model";
import { shownConfig } from "../wiring/settings.ts";

/** What a node tells the others of itself. */
export interface Profile {
  readonly version: string;
  /** By the setting's name, a digest of what `config show` prints for it. No secret goes into one. */
  readonly settings: Readonly<Record<string, string>>;
}

/** Each machine has its own name, size and ports. */
const PER_NODE = /^(store\.(url|node)|daemon\.(sessions\.max|mcproxy|metrics|shutdownGrace))$/;
/** The settings whose keys are named one by one. */
const SECTIONS = /^(agents|mcpServers|people|groups|projects|permissions|store|daemon(\.sessions)?)$/;

export function profileOf(config: Config, version: string, { yolo = false } = {}): Profile {
  const shown = {
    ...(shownConfig(withoutPlaces(config)) as object),
    "instructions.md": redact(config.instructions, config.secrets),
    "--yolo": yolo,
  };
  const digests = [...settingsIn(shown)].map(([name, value]) => [
    name,
    hash("sha256", canonical(value), "base64url"),
  ]);
  return { version, settings: Object.fromEntries(digests) };
}

/** Groups the settings by how they divide the nodes. */
export function differencesOf(profiles: ReadonlyMap<string, Profile>): Difference[] {
  const nodes = [...profiles].sort(([a], [b]) => (a < b ? -1 : 1));
  const sidesBy = (partOf: (profile: Profile) => string | undefined): Map<string | undefined, string[]> =>
    new Map(
      [...Map.groupBy(nodes, ([, profile]) => partOf(profile))].map(([value, side]) => [
        value,
        side.map(([name]) => name),
      ]),
    );
  const names = [...new Set(nodes.flatMap(([, { settings }]) => Object.keys(settings)))].sort();
  const divided = names
    .map((name) => ({ name, sides: [...sidesBy(({ settings }) => settings[name]).values()] }))
    .filter(({ sides }) => sides.length > 1);
  const versions = sidesBy(({ version }) => version);
  return [
    ...(versions.size > 1
      ? [{ settings: ["version"], sides: [...versions.values()], values: [...versions.keys()].map(String) }]
      : []),
    ...[...Map.groupBy(divided, ({ sides }) => JSON.stringify(sides)).values()].map((alike) => ({
      settings: alike.map(({ name }) => name),
      sides: alike[0]?.sides ?? [],
    })),
  ];
}

/** Each node has its own home, and keeps its clones of the projects where it likes. */
function withoutPlaces(config: Config): Config {
  const homes = [
    [config.paths.home, "/HOOMAN_HOME"],
    [config.environment.HOME, "/HOME"],
  ].filter((pair): pair is [string, string] => (pair[0]?.length ?? 0) > 1);
  const moved = (text: string): string =>
    homes.reduce(
      (rest, [home, name]) => (rest === home ? name : rest.replaceAll(`${home}/`, `${name}/`)),
      text,
    );
  // A secret is moved too, so that it is still recognised.
  const { environment: _, ...settings } = config;
  const copy = JSON.parse(JSON.stringify(settings), (_, value) =>
    typeof value === "string" ? moved(value) : value,
  );
  return { ...copy, projects: Object.fromEntries(Object.keys(config.projects).map((name) => [name, true])) };
}

function* settingsIn(section: object, prefix = ""): Generator<[name: string, value: unknown]> {
  for (const [key, value] of Object.entries(section)) {
    const name = prefix + key;
    if (value === undefined || PER_NODE.test(name)) continue;
    if (SECTIONS.test(name) && isRecord(value)) yield* settingsIn(value, `${name}.`);
    else yield [name, value];
  }
}

/** The order in which keys are written does not count. */
function canonical(value: unknown): string {
  return JSON.stringify(value, (_, item) =>
    isRecord(item) ? Object.fromEntries(Object.entries(item).sort(([a], [b]) => (a < b ? -1 : 1))) : item,
  );
}

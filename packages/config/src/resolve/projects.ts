import { type Findings, type Place, suggest, within } from "../problem.ts";
import type { Settings } from "../schema/settings.ts";
import type { Variables } from "./variables.ts";

/** Makes the projects' paths absolute, and checks their names and that each one that a route names is there. */
export function resolveProjects(
  { projects, routes }: Settings,
  file: Place,
  variables: Variables,
  findings: Findings,
): Record<string, string> {
  const names = Object.keys(projects);
  for (const name of names.filter((name) => !/^\w[\w.-]*$/.test(name) || name === "default")) {
    const fix = 'Use letters, digits, dots and dashes, and any word but "default".';
    findings.fail(within(file, "projects", name), `cannot be chosen with /project. ${fix}`);
  }
  const check = (name: string | undefined, ...key: PropertyKey[]): void => {
    if (name === undefined || names.includes(name)) return;
    const fix = names.length > 0 ? suggest(name, names) : 'Add it under "projects".';
    findings.fail(within(file, "routes", ...key), `no project is called "${name}". ${fix}`);
  };
  for (const [index, route] of routes.entries()) {
    check(route.project, index, "project");
    for (const [position, name] of (route.projects ?? []).entries()) check(name, index, "projects", position);
  }
  return Object.fromEntries(
    Object.entries(projects).map(([name, path]) => [name, variables.path(path, file)]),
  );
}

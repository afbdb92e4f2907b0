/** Which packages each library may import, besides `core`, `files` and `network`. A library that is not listed may import no other. */
const MAY_IMPORT = {
  "channel-protocol": ["subprocess"],
  "mcp-pool": ["channel-protocol", "subprocess"],
  toolbox: ["subprocess"],
  "channels/[^/]+": ["channel-protocol"],
  "acp-supervisor": ["channel-protocol", "subprocess"],
  "channel-host": ["channel-protocol", "subprocess"],
  config: ["channel-protocol", "subprocess"],
  control: ["channel-protocol", "subprocess"],
  relay: ["channel-protocol", "subprocess"],
  "tool-proxy": ["channel-protocol", "subprocess"],
  agent: ["channel-protocol", "subprocess", "toolbox"],
  dashboard: ["control", "router"],
  // The stores implement what other packages declare.
  "store-sqlite": ["relay", "router"],
  // It also stands in for a pool, and has the embedded store's rows.
  cluster: ["channel-protocol", "control", "mcp-pool", "relay", "router", "store-sqlite", "toolbox"],
  // It plugs all of them together.
  daemon: [".+"],
};

const TESTS = "\\.test\\.tsx?$|/(test|bench)/";

function onlyImports(library, others) {
  return {
    name: "direction",
    comment: "Declare the interface that the package needs, and let the daemon plug the other one in.",
    severity: "error",
    from: { path: `^(packages/${library})/`, pathNot: TESTS },
    to: {
      path: "^(packages|apps|examples)/",
      pathNot: ["^$1/", "^packages/(core|files|network)/", ...others.map((other) => `^packages/${other}/`)],
    },
  };
}

export default {
  forbidden: [
    ...Object.entries(MAY_IMPORT).map(([library, others]) => onlyImports(library, others)),
    onlyImports(`(?!(?:${Object.keys(MAY_IMPORT).join("|")})/)[^/]+`, []),
    {
      name: "by-name",
      comment: "Import another package by its name, so that only its exports are used.",
      severity: "error",
      from: { path: "^(packages/channels/[^/]+|(?:packages|apps)/[^/]+|examples)/", pathNot: TESTS },
      to: { dependencyTypes: ["local"], pathNot: "^$1/" },
    },
    {
      name: "no-fixtures",
      comment: "Tests and their fixtures are not published.",
      severity: "error",
      from: { pathNot: TESTS },
      to: { path: TESTS },
    },
    {
      name: "no-cycles",
      comment: "No import may lead back, not even one of types. Move what both files need into a third.",
      severity: "error",
      from: {},
      to: { circular: true },
    },
    {
      name: "resolvable",
      comment: "The other rules cannot judge an import that leads nowhere.",
      severity: "error",
      from: {},
      to: { path: "^@hooman/", couldNotResolve: true },
    },
  ],
  options: {
    exclude: "node_modules|/dist/",
    tsPreCompilationDeps: true,
    enhancedResolveOptions: {
      exportsFields: ["exports"],
      conditionNames: ["@hooman/source", "import", "default"],
    },
  },
};

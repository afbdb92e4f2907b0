import { defineConfig, type Options } from "tsup";
import { licenceNotices } from "./build/licence-notices.ts";

// A bundle has no dependencies, and is split so that a command loads only what it runs.
const bundle: Options = {
  format: "esm",
  target: "node22",
  splitting: true,
  silent: true,
  removeNodeProtocol: false,
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  // V8 keeps every loaded source in memory. Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  external: ["#daemon", "#channel"],
  esbuildPlugins: [licenceNotices],
  esbuildOptions(options) {
    options.lineLimit = 200;
    options.conditions = ["@hooman/source"];
    options.mainFields = ["module", "main"];
  },
};

/** Programs that a library starts by their path, and looks for beside its own code. */
const programs = {
  "stdio-bridge": "../../packages/acp-supervisor/src/stdio-bridge.ts",
  "sandbox-init": "../../packages/workspace/src/sandbox/sandbox-init.ts",
};

export default defineConfig([
  {
    ...bundle,
    entry: { hooman: "src/hooman.ts", ...programs },
    // yargs 17 reads `__dirname`.
    shims: true,
    clean: ["!daemon/**", "!channel/**", "!console/**"],
  },
  // Sharing chunks with the other commands, the daemon would load forty files and all of zod, which the AI SDK
  // imports whole. `imports` in package.json leads from "#daemon" to this bundle.
  { ...bundle, entry: { run: "src/daemon/run.ts", ...programs }, outDir: "dist/daemon", clean: true },
  // The same goes for each channel's process.
  { ...bundle, entry: { run: "src/run-channel.ts" }, outDir: "dist/channel", clean: true },
]);

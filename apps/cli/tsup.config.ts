import { defineConfig } from "tsup";
import { licenceNotices } from "./build/licence-notices.ts";

// The bundle has no dependencies, and is split so that a command loads only what it runs.
export default defineConfig({
  entry: { hooman: "src/hooman.ts", "stdio-bridge": "../../packages/acp-supervisor/src/stdio-bridge.ts" },
  format: "esm",
  target: "node22",
  splitting: true,
  clean: true,
  silent: true,
  removeNodeProtocol: false,
  // Bundled CommonJS packages call require() for Node's own modules.
  banner: {
    js: 'import { createRequire as makeRequire } from "node:module"; const require = makeRequire(import.meta.url);',
  },
  // V8 keeps every loaded source in memory. Names stay, so that a stack trace can be read.
  minifyWhitespace: true,
  minifySyntax: true,
  define: { "process.env.NODE_ENV": '"production"' },
  external: ["react-devtools-core"],
  esbuildPlugins: [licenceNotices],
  esbuildOptions(options) {
    options.lineLimit = 200;
    options.conditions = ["@hooman/source"];
    options.mainFields = ["module", "main"];
  },
});

import { join } from "node:path";
import { defineConfig } from "vite";

export default defineConfig({
  root: join(import.meta.dirname, "web"),
  logLevel: "warn",
  resolve: { conditions: ["@hooman/source", "module", "browser", "production"] },
  build: {
    // The pages ship inside the CLI's package.
    outDir: join(import.meta.dirname, "../cli/dist/console"),
    emptyOutDir: true,
    license: { fileName: "THIRD-PARTY-NOTICES.txt" },
    // The content security policy allows no data: address.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    rolldownOptions: { checks: { moduleLevelDirective: false, pluginTimings: false } },
  },
});

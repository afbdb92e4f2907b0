import { spawn } from "node:child_process";

export function openBrowser(url: URL): void {
  const opener = process.platform === "darwin" ? "open" : "xdg-open";
  spawn(opener, [url.href], { stdio: "ignore", detached: true })
    .on("error", () => console.log("No browser could be opened here."))
    .unref();
}

import { execFileSync } from "node:child_process";

function pidOf({ daemon }, channel: string) {
  const processes = execFileSync("ps", ["-A", "-ww", "-o", "pid=,ppid=,args="], { encoding: "utf8" });
  return Number(new RegExp(`^ *(\\d+) +${daemon.pid} .* channel ${channel}$`, "m").exec(processes)[1]);
}

/** How to kill each process on a message's way through this channel. */
export const victimsOn = (channel: string) => ({
  channel: (home) => process.kill(pidOf(home, channel), "SIGKILL"),
  agent: (_home, agent) => agent.connection.kill(),
  async daemon(home) {
    await home.stop("SIGKILL");
    await home.start();
  },
});

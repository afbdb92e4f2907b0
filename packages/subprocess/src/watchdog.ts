import { spawn } from "node:child_process";
import type { Socket } from "node:net";

/** Each line of input lists the process groups that run now. The input ends when this process does. */
const SCRIPT = `
while read -r line; do groups=$line; done
[ -n "$groups" ] || exit 0
sleep 0.5
kill -s TERM -- $groups
sleep 1
kill -s KILL -- $groups
`;

const groups = new Set<number>();
let input: Socket | undefined;

/**
 * Ends the process group of `pid` if this process dies before it calls the returned function. Many servers
 * ignore the end of their input, and one that outlived a killed daemon would take messages that nobody reads.
 * One shell watches all groups, since a second Node would cost far more memory.
 */
export function endWithThisProcess(pid: number): () => void {
  groups.add(pid);
  update();
  return () => {
    groups.delete(pid);
    update();
  };
}

function update(): void {
  if (groups.size > 0) input ??= startWatchdog();
  input?.write(`${Array.from(groups, (pid) => -pid).join(" ")}\n`);
  if (groups.size > 0) return;
  input?.end();
  input = undefined;
}

/** A failure must not keep a child from starting. The next update tries again, and `endLeftovers` remains. */
function startWatchdog(): Socket | undefined {
  try {
    const shell = spawn("/bin/sh", ["-c", SCRIPT, "hooman-watchdog"], {
      cwd: "/",
      env: { PATH: `/usr/bin:/bin:${process.env.PATH}` },
      stdio: ["pipe", "ignore", "ignore"],
      // In a session of its own, it survives a signal to our process group.
      detached: true,
    });
    const pipe = shell.stdin as Socket | undefined;
    const lost = (): void => {
      if (input === pipe) input = undefined;
    };
    shell.on("error", lost).on("exit", lost).unref();
    return pipe?.on("error", lost).unref();
  } catch {
    return undefined;
  }
}

// The kit notes each chat in which an admitted person has written, for good, and its `reply` tool reaches only
// those. In Jira every issue is a chat, so the notes would grow without end.
import type { Records } from "@hooman/channel-protocol";
import { type Channel, KeyedMutex } from "@hooman/channel-protocol/server";

const NOTED = "chat/";
const HEARD = "heard/";
const DAY_MS = 24 * 60 * 60 * 1000;
const KEPT_MS = 30 * DAY_MS;

/** Whether to hear `user` on `issue`. An issue that has been quiet for a month is forgotten, until it is heard again. */
export type Admit = (user: string, issue: string) => Promise<boolean>;

export function openAdmission(channel: Channel): Admit {
  // One at a time, so that no issue is forgotten just as it is heard again.
  const mutex = new KeyedMutex();
  let tidiedAt = 0;
  return (user, issue) =>
    mutex.run("", async () => {
      if (Math.abs(Date.now() - tidiedAt) > DAY_MS) {
        await forgetQuietIssues(channel.records);
        tidiedAt = Date.now();
      }
      const admitted = await channel.admit({ user, session: issue });
      if (admitted) await channel.records.write({ [HEARD + issue]: Date.now() });
      return admitted;
    });
}

async function forgetQuietIssues(records: Records): Promise<void> {
  const heard = (await records.list(HEARD)) as [string, number][];
  const quiet = heard.filter(([, at]) => at < Date.now() - KEPT_MS);
  const keys = quiet.flatMap(([key]) => [key, key.replace(HEARD, NOTED)]);
  if (keys.length > 0) await records.write(Object.fromEntries(keys.map((key) => [key, null])));
}

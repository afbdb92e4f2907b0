import type { Work } from "../store/store.ts";

/**
 * The work as a job's own settings would have it. Another model means another session, and so does each run of a
 * fresh job. A run that is tried again keeps its session.
 */
export function withJobSettings(work: Work, agent: string): Work {
  const [{ id, event }] = work.messages;
  const { model: name, fresh } = event;
  if (event.return === undefined || (name === undefined && !fresh)) return work;
  const epoch = JSON.stringify([work.state.epoch, name, fresh && id]);
  return { ...work, state: { ...work.state, epoch, ...(name !== undefined && { model: { agent, name } }) } };
}

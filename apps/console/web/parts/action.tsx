import { Button, type ButtonProps, Text } from "@mantine/core";
import { type ReactNode, useState } from "react";
import { mutate } from "swr";
import { Prose } from "./text.tsx";

interface ActionState {
  readonly busy: boolean;
  /** Why the last run failed, ready to be shown. */
  readonly failure: ReactNode;
  run(work: () => Promise<unknown>): Promise<void>;
}

/** Runs what changes something, and then reads the page's queries again. */
export function useAction(): ActionState {
  const [busy, setBusy] = useState(false);
  const [error, setError] = useState<string>();
  async function run(work: () => Promise<unknown>): Promise<void> {
    setBusy(true);
    setError(undefined);
    await work().catch(({ message }: Error) => setError(message));
    setBusy(false);
    void mutate(Array.isArray);
  }
  const failure = error && (
    <Text role="alert" size="xs" c="var(--mantine-color-red-light-color)">
      <Prose>{error}</Prose>
    </Text>
  );
  return { busy, failure, run };
}

interface ActionProps extends ButtonProps {
  /** A question to ask first. */
  readonly confirm?: string;
  run(): Promise<unknown>;
}

export function Action({ run, confirm, ...props }: ActionProps): ReactNode {
  const action = useAction();
  return (
    <>
      <Button
        {...props}
        loading={action.busy}
        onClick={() => (!confirm || window.confirm(confirm)) && action.run(run)}
      />
      {action.failure}
    </>
  );
}

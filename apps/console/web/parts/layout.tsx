import { Alert, Button, Group, Loader, Paper, Stack, Text, Title } from "@mantine/core";
import { type ReactNode, use } from "react";
import { LiveContext } from "../data/live.ts";
import { Prose } from "./text.tsx";

interface Titled {
  readonly title: string;
  readonly children: ReactNode;
}

export function Page({ title, actions, children }: Titled & { actions?: ReactNode }): ReactNode {
  return (
    <>
      <title>{`${title} · Hooman`}</title>
      <Group justify="space-between" gap="sm">
        <Title order={1} size="h3">
          {title}
        </Title>
        <Group gap="xs">{actions}</Group>
      </Group>
      {children}
    </>
  );
}

export function Section({ title, children }: Titled): ReactNode {
  return (
    <Stack component="section" gap="xs">
      <Title order={2} size="h6">
        {title}
      </Title>
      {children}
    </Stack>
  );
}

export function Empty({ title, children }: { title: string; children: string }): ReactNode {
  return (
    <Paper p="xl" ta="center">
      <Text fw={600}>{title}</Text>
      <Text c="dimmed" size="sm">
        <Prose>{children}</Prose>
      </Text>
    </Paper>
  );
}

export function Rows({ children, empty }: { children: readonly ReactNode[]; empty?: ReactNode }): ReactNode {
  if (children.length === 0) return empty;
  return (
    <Paper component="ul" className="rows" p={0}>
      {children}
    </Paper>
  );
}

interface RowProps {
  readonly title: ReactNode;
  readonly badge?: ReactNode;
  /** A line of small print. */
  readonly note?: ReactNode;
  readonly actions?: ReactNode;
  readonly children?: ReactNode;
}

export function Row({ title, badge, note, actions, children }: RowProps): ReactNode {
  return (
    <Group component="li" justify="space-between" gap="xs">
      <Stack gap={2} flex="1 1 14rem" miw={0}>
        <Group gap="xs" wrap="nowrap" align="baseline">
          <Text size="sm" fw={600}>
            {title}
          </Text>
          {badge}
        </Group>
        {children && (
          <Text size="sm" lineClamp={4}>
            {children}
          </Text>
        )}
        {note && (
          <Text size="xs" c="dimmed">
            {note}
          </Text>
        )}
      </Stack>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  );
}

export function Tile({ title, children }: Titled): ReactNode {
  return (
    <Paper p="sm">
      <Text size="xs" c="dimmed">
        {title}
      </Text>
      <Text fz="clamp(1.1rem, 4vw, 1.4rem)" fw={600}>
        {children}
      </Text>
    </Paper>
  );
}

interface LoadedProps<Data> {
  readonly query: { readonly data: Data | undefined; readonly error?: Error | undefined };
  children(data: Data): ReactNode;
}

/** Shows a query's data once it is there. While the daemon is away, the shell says so for the whole page. */
export function Loaded<Data>({ query: { data, error }, children }: LoadedProps<Data>): ReactNode {
  const { trouble } = use(LiveContext);
  return (
    <>
      {error && !trouble && (
        <Alert color="red">
          <Prose>{error.message}</Prose>
        </Alert>
      )}
      {data === undefined
        ? !error && !trouble && <Loader size="sm" mx="auto" role="status" aria-label="Loading" />
        : children(data)}
    </>
  );
}

export function More({
  load,
  children = "Show more",
}: {
  load: (() => void) | undefined;
  children?: string;
}): ReactNode {
  return (
    load && (
      <Button mx="auto" onClick={load}>
        {children}
      </Button>
    )
  );
}

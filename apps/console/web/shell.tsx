import { Alert, Anchor, Badge, Group, Stack, Text } from "@mantine/core";
import { type ComponentType, lazy, type ReactNode, Suspense, useState } from "react";
import { Link, Route, Switch, useLocation } from "wouter";
import type { Refusal } from "./data/client.ts";
import { LiveContext, useSnapshots } from "./data/live.ts";
import { useQuery } from "./data/queries.ts";
import icon from "./icon.svg";
import { Approvals } from "./pages/approvals.tsx";
import { Audit } from "./pages/audit.tsx";
import { Conversations } from "./pages/conversations.tsx";
import { Jobs } from "./pages/jobs.tsx";
import { Now } from "./pages/now.tsx";
import { People } from "./pages/people.tsx";
import { Setup } from "./pages/setup.tsx";
import { Empty, Page } from "./parts/layout.tsx";
import { Prose } from "./parts/text.tsx";

const notLoaded = () => ({
  default: () => (
    <Empty title="This page could not be loaded">Reload once `hooman console` is running.</Empty>
  ),
});

// These bring the Markdown parser and the charts.
const Chat = lazy(() => import("./pages/chat.tsx").catch(notLoaded));
const Conversation = lazy(() => import("./pages/conversation.tsx").catch(notLoaded));
const Usage = lazy(() => import("./pages/usage.tsx").catch(notLoaded));

const PAGES: readonly [path: string, title: string, page: ComponentType][] = [
  ["/", "Now", Now],
  ["/approvals", "Approvals", Approvals],
  ["/conversations", "Conversations", Conversations],
  ["/chat", "Chat", Chat],
  ["/usage", "Usage", Usage],
  ["/jobs", "Jobs", Jobs],
  ["/people", "People", People],
  ["/audit", "Audit", Audit],
  ["/setup", "Set-up", Setup],
];

export function Shell(): ReactNode {
  const [followed, follow] = useState<string>();
  const live = useSnapshots(followed);
  return (
    <LiveContext value={{ ...live, follow }}>
      <div className="shell">
        <header>
          <Anchor className="skip" href="#main">
            Skip to the page
          </Anchor>
          <Group gap="xs" px="sm" mb="sm">
            <img src={icon} alt="" width={24} height={24} />
            <Text fw={700}>Hooman</Text>
          </Group>
          <Navigation />
        </header>
        <Stack component="main" id="main" gap="lg">
          {live.trouble && <Trouble trouble={live.trouble} />}
          <Suspense>
            <Switch>
              {PAGES.map(([path, , Content]) => (
                <Route key={path} path={path}>
                  <Content />
                </Route>
              ))}
              <Route path="/conversation">
                <Conversation />
              </Route>
              <Page title="Not found">
                <Empty title="There is no such page">Pick one from the menu.</Empty>
              </Page>
            </Switch>
          </Suspense>
        </Stack>
      </div>
    </LiveContext>
  );
}

function Navigation(): ReactNode {
  const [location] = useLocation();
  const current = location === "/conversation" ? "/conversations" : location;
  const open = useQuery("requests.list", { limit: 1 }, 1500).data?.total ?? 0;
  return (
    <nav aria-label="Pages">
      {PAGES.map(([path, title]) => (
        <Link key={path} href={path} aria-current={path === current ? "page" : undefined}>
          {title}
          {path === "/approvals" && open > 0 && <Badge color="yellow">{open}</Badge>}
        </Link>
      ))}
    </nav>
  );
}

function Trouble({ trouble: { status, message } }: { trouble: Refusal }): ReactNode {
  const isAway = status === 503;
  return (
    <Alert color="yellow" title={isAway ? "The daemon is away" : "Not connected"}>
      <Prose>
        {isAway
          ? "This page reconnects by itself. If the daemon is not restarting, start it with `hooman daemon`."
          : message}
      </Prose>
    </Alert>
  );
}

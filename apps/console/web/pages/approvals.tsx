import { Text } from "@mantine/core";
import type { ReactNode } from "react";
import { useQuery } from "../data/queries.ts";
import { Empty, Loaded, Page } from "../parts/layout.tsx";
import { Requests } from "../parts/request.tsx";

export function Approvals(): ReactNode {
  return (
    <Page title="Approvals">
      <Loaded query={useQuery("requests.list", { limit: 25 }, 1000)}>
        {({ total, requests }) => (
          <>
            {total === 0 && (
              <Empty title="Nothing is waiting">
                When an agent asks for permission or has a question, in any chat, you can answer it here.
              </Empty>
            )}
            <Requests requests={requests} />
            {total > requests.length && (
              <Text size="sm" c="dimmed">
                {total - requests.length} more will show as these are answered.
              </Text>
            )}
          </>
        )}
      </Loaded>
    </Page>
  );
}

import type { Source } from "@hooman/dashboard";
import { daemonApi } from "../api.ts";
import { home } from "../home.ts";

/** This home's daemon. Its own dashboard uses the socket too, so that there is one path to get right. */
export function daemonSource(): Source {
  const api = daemonApi();
  return {
    async *watch(interest, signal) {
      yield* await api.stream("dashboard.watch", interest, signal);
    },
    stopTurn: (conversation, message) => api.call("dashboard.stop", { conversation, message }),
    chat: async (open, signal) =>
      (await import("../chat/chat.ts")).chat({ socket: home().socket, open, signal }),
  };
}

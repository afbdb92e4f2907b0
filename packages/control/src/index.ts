export { AlreadyRunningError, claimHome } from "./claim.ts";
export { ControlClient, NotRunningError } from "./client.ts";
export {
  type ChannelAnswer,
  type ChannelHandlers,
  type ChannelRequest,
  InProcessChannel,
} from "./in-process-channel.ts";
export { LocalChannel, type LocalChannelOptions, localSchemas } from "./local/channel.ts";
export { LocalClient } from "./local/client.ts";
export { JOIN_PREFIX, type LocalItem } from "./local/wire.ts";
export { ControlServer, type Handlers, type Method, type Stream } from "./server.ts";

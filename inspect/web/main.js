// Starts the page. Each panel adds itself to the session when it is imported.

import {} from "./commands.js";
import { keepListing, listAgents } from "./panel-agents.js";
import {} from "./panel-board.js";
import {} from "./panel-events.js";
import {} from "./panel-map.js";
import {} from "./panel-scores.js";
import {} from "./panel-stack.js";
import {} from "./panel-why.js";
import { adopt, session } from "./session.js";
import { get } from "./source.js";
import {} from "./timeline.js";
import { announce, listen } from "./transport.js";

adopt(await get("state"));
session.tick = session.state.first;
if (session.state.live) {
  session.motion = "following";
  if (session.state.notice.problem) announce(session.state);
  listen();
  keepListing();
}
await listAgents();

// The timeline: what the agent did throughout, the scrubber, and the buttons that play.

import { byId, html, icon, inputById, patch, svg } from "./dom.js";
import { addPanel, complain, session } from "./session.js";
import { get } from "./source.js";
import { isMoving, playback, seek } from "./transport.js";
import { count, seconds } from "./words.js";

/** @import {Overview} from "./types.js" */

const [lanes, scrubber] = [byId("lanes"), inputById("scrubber")];

/** @type {Overview} */
let overview = { end: 0, spans: [] };
let fetched = { agent: "", end: 0, at: 0 };
let drawn = "";
/** Of the lanes. Asking the browser in each update would make it lay the page out twice. */
let width = 0;
/** The last brain that was shown, for its colors. @type {import("./brain.js").Brain | undefined} */
let brain;

/** Fetches the overview for a new agent, and a few times a second while the game goes on. */
async function updateOverview() {
  const [{ agent }, { end }] = [session.track, session.state];
  const soon = performance.now() - fetched.at < 200 && !session.state.paused;
  if (!agent || (agent === fetched.agent && (end === fetched.end || soon))) return;
  fetched = { agent, end, at: performance.now() };
  const answer = await get("overview", { agent }, { key: `overview ${agent}` });
  if (agent !== fetched.agent) return;
  [overview, drawn] = [answer, ""];
  drawLanes();
}

/** @param {"outer" | "inner"} level @param {number} y @param {(tick: number) => number} place */
function lane(level, y, place) {
  const spans = overview.spans.filter((span, i) => span[level] !== overview.spans[i - 1]?.[level]);
  return spans.map((span, i) => {
    const [name, x] = [span[level], place(span.tick)];
    const length = Math.max(place(spans[i + 1]?.tick ?? overview.end) - x - 1, 1);
    return name !== "" && svg("svg", { class: brain?.hue(name), x, y, width: length, height: 17 },
      svg("rect", { width: "100%", height: 17, rx: 2 }), length > 6 * Math.min(name.length, 6) + 8 && svg("text", { x: 5, y: 12 }, name));
  });
}

function drawLanes() {
  const { first, end } = session.state;
  brain = session.view?.brain ?? brain;
  const wanted = `${first} ${end} ${width} ${brain?.number}`;
  if (wanted === drawn) return;
  drawn = wanted;
  const place = (/** @type {number} */ tick) => Math.max(0, ((tick - first) * width) / Math.max(end - first - 1, 1));
  patch(lanes, svg("svg", {}, lane("outer", 0, place), lane("inner", 19, place)));
}

addPanel(() => {
  const { state, tick, view, breakpoints, motion } = session;
  Object.assign(scrubber, { min: state.first, max: Math.max(state.end - 1, state.first), value: tick });
  patch(byId("play"), icon(isMoving() ? "pause" : "play"));
  patch(byId("clock"), html("b", {}, view ? seconds(view.frame.time) : "–"), html("span", {}, `tick ${count(tick)} of ${count(Math.max(state.end - 1, 0))}`));
  byId("live").hidden = !state.live;
  byId("live").setAttribute("aria-pressed", String(motion === "following" && !state.paused));
  byId("hits").hidden = breakpoints.length === 0;
  byId("hit-count").textContent = `${breakpoints.length} breakpoint${breakpoints.length === 1 ? "" : "s"}`;
  byId("hit-count").title = breakpoints.map(({ id, on }) => `${id} (${on})`).join("\n");
  drawLanes();
  updateOverview().catch(complain);
});

new ResizeObserver(() => {
  width = lanes.clientWidth;
  drawLanes();
}).observe(lanes);
scrubber.addEventListener("input", () => seek(scrubber.valueAsNumber));
scrubber.addEventListener("pointermove", ({ offsetX }) => {
  const { first, end } = session.state;
  const span = overview.spans.findLast(({ tick }) => tick <= first + (offsetX / scrubber.clientWidth) * (end - first));
  scrubber.title = [...new Set([span?.outer, span?.inner])].join(" › ");
});
byId("speed").addEventListener("change", () => (playback.speed = Number(inputById("speed").value)));

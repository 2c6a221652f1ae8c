// Moves through time: follows the game, pauses, steps, plays back, and stops at breakpoints.

import { Track } from "./history.js";
import { adopt, complain, order, refresh, say, session } from "./session.js";
import { get } from "./source.js";

/** @import {Breakpoint, Frame, State} from "./types.js" */

export const playback = { speed: 1 };

/** Counts the user's moves, so that a playback or a search knows when it has been overtaken. */
let moves = 0;

/** Keeps asking a live game for news. */
export async function listen() {
  for (let heard = session.state; ; ) {
    try {
      const state = /** @type {State} */ (await get("state", { known: heard.version }));
      session.connected = true;
      adopt(state);
      if (state.notice.number !== heard.notice.number) announce(state);
      const { hit } = session.state;
      if (hit && session.motion === "following") stopAt(hit.tick, hit);
      heard = state;
    } catch {
      session.connected = false;
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
    await refresh();
  }
}

/** @param {State} state */
export const announce = ({ notice }) => say(notice.text, { problem: notice.problem, lasting: notice.problem });

/** @param {string} agent */
export async function choose(agent) {
  if (session.state.live && !(await order("choose", { agent }))) return;
  session.track = new Track(agent);
  await arm();
}

/** Tells the game the breakpoints, which also lets them be hit again. */
export async function arm() {
  if (session.state.live) await order("breakpoints", { list: session.breakpoints });
  else await refresh();
}

/** @param {number} tick */
export function seek(tick) {
  const { control, paused, first } = session.state;
  if (control && !paused && session.motion === "following") order("pause", { paused: true });
  moves++;
  session.motion = "paused";
  session.tick = Math.max(first, tick);
  refresh();
}

/** @param {number} ticks */
export async function step(ticks) {
  const { control, end } = session.state;
  if (control && ticks > 0 && session.tick >= end - 1) return showEffectOf(order("step"));
  seek(session.tick + ticks);
}

/** Goes to the present, where an order to the game will show. @param {Promise<boolean>} sent */
export async function showEffectOf(sent) {
  if (!(await sent)) return;
  moves++;
  if (session.state.hit) await arm();
  session.motion = "following";
  refresh();
}

export const isMoving = () => session.motion === "playing" || (session.motion === "following" && !session.state.paused);

export async function goLive() {
  if (!session.state.live) return seek(session.state.end - 1);
  await arm();
  await showEffectOf(session.state.control ? order("pause", { paused: false }) : Promise.resolve(true));
}

export function togglePlay() {
  const { live, control, first, end } = session.state;
  if (isMoving() && control && session.motion === "following") return order("pause", { paused: true });
  if (isMoving()) return seek(session.tick);
  if (session.tick >= end - 1 && live) return goLive();
  if (session.tick >= end - 1 || session.tick < first) session.tick = first;
  play().catch(complain);
}

/** Plays the history at the pace of the agent's clock. */
async function play() {
  const move = ++moves;
  session.motion = "playing";
  let [length, due] = [1 / 60, performance.now()];
  while (session.tick < session.state.end - 1) {
    const [frame, next] = [session.track.frames.peek(session.tick), await session.track.frames.load(session.tick + 1)];
    if (frame && next && next.time > frame.time) length = Math.min(next.time - frame.time, 0.5);
    due = Math.max(due + (1000 * length) / playback.speed, performance.now() - 100);
    if (due > performance.now()) await new Promise((resolve) => setTimeout(resolve, due - performance.now()));
    const hit = await breakpointIn(next);
    if (move !== moves) return;
    if (hit) return stopAt(session.tick + 1, hit);
    session.tick++;
    refresh();
  }
  goLive();
}

/** @param {Frame | null | undefined} frame */
async function breakpointIn(frame) {
  if (!frame || session.breakpoints.length === 0) return undefined;
  const brain = frame.brain === session.view?.brain.number ? session.view.brain : (await session.track.view(frame.tick))?.brain;
  return session.breakpoints.find(({ id, on }) => {
    const index = brain?.find(id)?.index;
    return index && frame.notes.some((note) => note.on === on && (note.node === index || note.target === index));
  });
}

/** @param {number} tick @param {Breakpoint} breakpoint */
function stopAt(tick, { id, on }) {
  session.selected = id;
  seek(tick);
  say(`Breakpoint: ${id} (${on})`);
}

/** Looks through the history for the next or the previous hit. @param {1 | -1} direction */
export async function findHit(direction) {
  if (session.breakpoints.length === 0) return say("Select a node and give it a breakpoint first.");
  seek(session.tick);
  const move = moves;
  say("Searching…", { lasting: true });
  for (let tick = session.tick + direction; tick >= session.state.first && tick < session.state.end; tick += direction) {
    const hit = await breakpointIn(await session.track.frames.load(tick));
    if (move !== moves) return say("");
    if (hit) return stopAt(tick, hit);
  }
  say(`No breakpoint is hit ${direction > 0 ? "after" : "before"} this tick.`);
}

// Notices an agent that cannot make up its mind.

import { RECENT } from "./history.js";
import { perFrame } from "./recall.js";

/** @import {BrainNode, View} from "./types.js" */

const WINDOW = 3; // seconds
const RETURNS = 3;

/** The starts of nodes in a frame, and their interruptions. A state that times out is not interrupted. */
const turns = perFrame((frame) => {
  const timed = frame.notes.some((n) => n.cause === "timeout");
  return frame.notes.filter((n) => n.on === "start" || (!timed && (n.kind === "transitioned" || n.kind === "suspended" || n.status === "aborted")));
});

/** @param {View} view */
const lately = (view) => view.past.slice(0, RECENT).filter((frame) => Math.abs(view.frame.time - frame.time) <= WINDOW);

/**
 * The outermost nodes that were dropped and taken up again at least three times
 * in the last three seconds, with how often.
 * @param {View} view @returns {Map<BrainNode, number>}
 */
export function dithering(view) {
  const dropped = new Set();
  const returns = /** @type {Map<number, number>} */ (new Map());
  for (const { node = 0, on } of lately(view).reverse().flatMap(turns)) {
    if (on !== "start") dropped.add(node);
    else if (dropped.delete(node)) returns.set(node, (returns.get(node) ?? 0) + 1);
  }
  const restless = [...returns].filter(([, times]) => times >= RETURNS);
  const found = new Map();
  for (const [index, times] of restless) {
    const node = view.brain.at(index);
    const parent = view.brain.parent(node);
    if (restless.some(([other]) => other !== index && view.brain.holds(view.brain.at(other), index))) continue;
    found.set(parent?.category === "option" ? parent : node, times);
  }
  return found;
}

/** @param {Map<BrainNode, number>} restless @param {View} view */
export function describeDithering(restless, view) {
  const nodes = [...restless.keys()];
  const names = nodes.slice(0, 3).map((node) => `“${node.title}”`).join(" and ");
  return `Dithering: ${names} ${nodes.length > 1 ? "were" : "was"} dropped and taken up again ${Math.max(...restless.values())} times in ${WINDOW} s. ${cure(view, nodes[0])}`;
}

/** A margin holds only among options of one rank. @param {View} view @param {BrainNode} node */
function cure(view, node) {
  const chosen = lately(view).flatMap((frame) => frame.notes.filter((n) => n.on === "switch" && n.node === node.parent && n.target));
  const ranks = new Set(chosen.map((n) => view.brain.at(n.target).rank ?? 0));
  if (ranks.size > 1) return "No margin holds against a higher rank: set a minimum run, or steady that score.";
  return view.brain.parent(node)?.category === "arbiter" ? "Raise the margin, or set a minimum run." : "Use different thresholds for starting and for stopping.";
}

// Finds things in an agent's past.

import { isMachineMember } from "./brain.js";
import { toNumber } from "./words.js";

/** @import {BrainNode, Frame, Note, View} from "./types.js" */

/**
 * Works something out once for each frame.
 * @template T
 * @param {(frame: Frame) => T} derive @returns {(frame: Frame) => T}
 */
export function perFrame(derive) {
  const known = new WeakMap();
  return (frame) => known.get(frame) ?? known.set(frame, derive(frame)).get(frame);
}

const notesByNode = perFrame((frame) => Map.groupBy(frame.notes, (note) => note.node));

/** @param {Frame} frame @param {BrainNode} node */
export const notesOf = (frame, node) => notesByNode(frame).get(node.index) ?? [];

/** @param {View} view @param {BrainNode} node @param {(note: Note) => boolean} wanted */
export function latest(view, node, wanted) {
  for (const frame of view.past) {
    const found = notesOf(frame, node).findLast(wanted);
    if (found) return found;
  }
  return undefined;
}

/** @param {Note} note */
export const isResult = (note) => note.kind === "checked" || note.kind === "stopped";

/** @param {Note} a @param {Note} b */
const precedes = (a, b) => (a.frame.tick - b.frame.tick || a.order - b.order) < 0;

/** How a node last ended. An option reports nothing itself, and ends with its behavior. @param {View} view @param {BrainNode} node @returns {Note | undefined} */
export function ending(view, node) {
  const body = node.category === "option" ? node.children.findLast((child) => child.category !== "score") : undefined;
  return latest(view, body ?? node, isResult);
}

/**
 * How far down a path its last run got: the innermost node that took part, and how that ended.
 * @param {View} view @param {BrainNode[]} path @returns {{node: BrainNode, end: Note} | undefined}
 */
export function furthest(view, path) {
  let found;
  /** Where the run of the node that was found began. @type {Note | undefined} */
  let since;
  for (const node of path) {
    const end = latest(view, node, isResult);
    if (!end || (since && precedes(end, since))) continue;
    // What is only checked has no start, so its run follows the result before.
    const start = latest(view, node, (n) => precedes(n, end) && n.kind === (end.kind === "stopped" ? "started" : "checked"));
    if (start && (!since || precedes(since, start))) since = start;
    found = { node, end };
  }
  return found;
}

/** The end of the first branch that is running. @param {View} view */
export const runningLeaf = ({ brain, frame: { active } }) => brain.at(active.find((index, i) => !active[i + 1] || brain.at(active[i + 1]).parent !== index));

/** The first tick of the node's present run, as far as is known. @param {View} view @param {BrainNode} node */
export function activeSince(view, node) {
  const ended = (/** @type {Frame} */ frame) => !frame.active.includes(node.index) || notesOf(frame, node).some((n) => n.kind === "started");
  return (view.past.find(ended) ?? view.past[view.past.length - 1]).tick;
}

/** The keys and senses that were read for a result. @param {Note} result */
export function readings(result) {
  const found = [];
  for (let i = result.order - 1; result.frame.notes[i]?.kind === "read"; i--) found.unshift(result.frame.notes[i]);
  return found;
}

/**
 * The innermost results that led to one: the condition that failed a sequence,
 * or all those that failed a selector.
 * @param {View} view @param {Note} result @returns {Note[]}
 */
export function causes(view, result) {
  const node = view.brain.at(result.node);
  const ends = (/** @type {Note} */ note) => isResult(note) && note.order < result.order && note.status !== "aborted";
  const below = node.children.flatMap((child) => notesOf(result.frame, child).findLast(ends) ?? []).sort((a, b) => a.order - b.order);
  if (below.length === 0 || result.status === "aborted" || node.category === "machine" || isMachineMember(node)) return [result];
  const all = node.category === "selector" && result.status === "failure";
  return (all ? below : below.slice(-1)).flatMap((note) => causes(view, note));
}

/** @typedef {{option: number, target?: string, score: number, remark?: string, factors: Note[]}} Rating */
/** @typedef {{choice: Note, ratings: Rating[]}} Arbitration */

export const arbitrations = perFrame((frame) => {
  /** @type {Arbitration[]} */ const all = [];
  /** @type {Rating[]} */ let ratings = [];
  /** @type {Note[]} */ let factors = [];
  for (const note of frame.notes) {
    if (note.kind === "measured") {
      factors.push(note);
    } else if (note.kind === "scored") {
      ratings.push({ option: note.node ?? 0, target: note.value, score: toNumber(note.number), remark: note.text, factors: [...factors, ...readings(note)] });
      factors = [];
    } else if (note.kind === "chose") {
      all.push({ choice: note, ratings });
      ratings = [];
    }
  }
  return all;
});

/** @param {Arbitration} arbitration */
export const hasScores = ({ ratings }) => ratings.length > 0;

/** The arbiter's last decision. @param {View} view @param {BrainNode} arbiter @param {(arbitration: Arbitration) => boolean} wanted */
export function lastArbitration(view, arbiter, wanted = () => true) {
  for (const frame of view.past) {
    const found = arbitrations(frame).findLast((a) => a.choice.node === arbiter.index && wanted(a));
    if (found) return found;
  }
  return undefined;
}

/** Whether an option won its arbiter's last decision. It may have finished since. @param {View} view @param {BrainNode} option */
export const isChosen = (view, option) => lastArbitration(view, view.brain.at(option.parent))?.choice.target === option.index;

/** The rating of an option's best target. @param {Arbitration | undefined} arbitration @param {BrainNode} option */
export const bestRating = (arbitration, option) =>
  arbitration?.ratings.filter((r) => r.option === option.index).sort((a, b) => (b.score || 0) - (a.score || 0))[0];

/** @param {Arbitration} arbitration @param {Rating} rating */
export const won = ({ choice }, rating) => choice.target === rating.option && choice.value === rating.target;

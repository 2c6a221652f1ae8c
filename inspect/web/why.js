// Answers "why this?" and "why not that?" from an agent's notes.

import { isMachineMember } from "./brain.js";
import { decision, defeat, entry, measurement, outcomes, waysIn } from "./reasons.js";
import { activeSince, ending, furthest, isChosen, isResult, latest, notesOf } from "./recall.js";
import { quoted } from "./words.js";

/** @import {Reason} from "./reasons.js" */
/** @import {BrainNode, Note, View} from "./types.js" */

const MOST_SIBLINGS = 5;

/** @param {View} view @param {BrainNode} node @returns {{question: string, reasons: Reason[]}} */
export function explain(view, node) {
  if (node.category === "score") return { question: "What is", reasons: measurement(view, node) };
  if (view.active.has(node.index)) return { question: "Why", reasons: whyThis(view, node) };
  const end = ending(view, node);
  if (end && hasJustRun(view, node, end)) {
    const [way, result] = [steps(view, node, view.frame.tick), outcomes(view, end)];
    return { question: "Why", reasons: isAlternative(node) ? [...way, ...result] : [...result, ...way] };
  }
  return { question: "Why not", reasons: withNews(whyNot(view, node), end ? outcomes(view, end) : []) };
}

/** Options and states are picked by their parent, whatever then comes of them. @param {BrainNode} node */
const isAlternative = (node) => node.category === "option" || isMachineMember(node);

/** Whether a node that is not running has had its turn in this tick. @param {View} view @param {BrainNode} node @param {Note} end */
function hasJustRun(view, node, end) {
  if (end.frame !== view.frame) return false;
  if (isMachineMember(node)) return notesOf(view.frame, node).some((note) => note.kind === "started");
  return end.status === "success" || (node.category === "option" && end.status === "failure");
}

/** Adds the reasons whose notes have not been told yet. @param {Reason[]} told @param {Reason[]} more */
const withNews = (told, more) => [...told, ...more.filter(({ note }) => !note || !told.some((reason) => reason.note === note))];

/** @param {View} view @param {BrainNode} node */
function whyThis(view, node) {
  const reasons = [...steps(view, node), ...decision(view, node)];
  return reasons.length > 0 ? reasons : [{ mark: "running", text: `Nothing comes before ${quoted(node)}.` }];
}

/** The choices on the way from the root to a node. @param {View} view @param {BrainNode} node @param {number} [since] */
function steps(view, node, since) {
  const path = view.brain.path(node);
  return path.slice(1).flatMap((child, i) => {
    const parent = path[i];
    if (child.category === "option") return decision(view, parent, child);
    if (isMachineMember(child) && child.named) return entry(view, child);
    if (isMachineMember(parent)) return [];
    const from = view.active.has(parent.index) ? activeSince(view, parent) : (since ?? 0);
    const before = parent.children.slice(0, parent.children.indexOf(child)).slice(-MOST_SIBLINGS);
    return before.flatMap((sibling) => (view.active.has(sibling.index) ? [] : resultSince(view, sibling, from)));
  });
}

/** @param {View} view @param {BrainNode} node @param {number} tick */
function resultSince(view, node, tick) {
  const result = latest(view, node, isResult);
  return result && result.frame.tick >= tick ? outcomes(view, result) : [];
}

/** Why the last run of a path's first node did not get to its last. @param {View} view @param {BrainNode[]} path @returns {Reason[]} */
function lastRun(view, path) {
  const reached = furthest(view, path);
  if (!reached) return [];
  const next = path[path.indexOf(reached.node) + 1];
  if (isMachineMember(next)) return waysIn(view, next);
  if (next?.category === "option") return defeat(view, reached.node, next);
  return outcomes(view, reached.end);
}

/** What failed on the way to a node when that was last tried, which may have taken no time at all. @param {View} view @param {BrainNode[]} path */
function lastObstacle(view, path) {
  const reasons = furthest(view, path)?.node === path.at(-1) ? [] : lastRun(view, path);
  return reasons.filter(({ mark }) => mark === "failure").map((reason, i) => (i > 0 ? reason : { ...reason, text: `Last time, ${reason.text.replace(/^No /, "no ")}` }));
}

/** Finds where the way to a node leaves what is running. @param {View} view @param {BrainNode} node @returns {Reason[]} */
function whyNot(view, node) {
  const path = view.brain.path(node);
  const fork = path.findLastIndex((n) => view.active.has(n.index));
  if (fork < 0) return stopped(view, path);
  const [parent, child, rest] = [path[fork], path[fork + 1], path.slice(fork + 1)];
  const paused = view.frame.stack.find((goal) => goal.state === "suspended" && view.brain.holds(child, goal.node));
  if (paused) {
    const suspension = { mark: "suspended", text: `${quoted(view.brain.at(paused.node))} is suspended, and will be resumed.` };
    return [suspension, ...(child.category === "option" ? defeat(view, parent, child) : [])];
  }
  const end = ending(view, child);
  if (child.category === "option" && end && isChosen(view, child)) return [...lastRun(view, rest), ...decision(view, parent)];
  if (isMachineMember(child) && end && hasJustRun(view, child, end)) return withNews(lastRun(view, rest), [...entry(view, child), ...outcomes(view, end)]);
  const reasons = hindrance(view, parent, child);
  if (reasons) return withNews(reasons, lastObstacle(view, rest));
  if ((furthest(view, rest)?.end.frame.tick ?? -1) >= activeSince(view, parent)) return lastRun(view, rest);
  return [{ mark: "pending", text: `${quoted(parent)} has not tried ${quoted(child)} lately.`, node: parent }, ...lastObstacle(view, rest)];
}

/** What keeps a running node from trying a child, if anything does. @param {View} view @param {BrainNode} parent @param {BrainNode} child @returns {Reason[] | undefined} */
function hindrance(view, parent, child) {
  if (child.category === "option") return defeat(view, parent, child);
  if (isMachineMember(child)) return waysIn(view, child);
  const guarded = view.brain.guarded(child);
  if (guarded) {
    const results = resultSince(view, child, 0);
    return results.length > 0 ? results : [{ mark: "pending", text: `It is asked on ${guarded.trigger}, which has not happened lately.` }];
  }
  const order = parent.transitions.find((t) => t.targets.includes(child.index));
  if (order) return [{ mark: "pending", text: `${quoted(child)} waits for ${order.trigger}.`, node: child }];
  if (child.category === "hook") {
    const when = `${parent.transitions.some((t) => t.actions === child.index) ? "on the transition" : "in the hook"} ${quoted(child)}`;
    return [{ mark: "pending", text: `It runs only ${when}.`, node: parent }];
  }
  if (isMachineMember(parent) || parent.category === "parallel") return undefined; // their children run side by side
  const running = parent.children.find((n) => view.active.has(n.index));
  if (!running || running.index > child.index) return undefined;
  return [{ mark: "pending", text: `${quoted(namesake(view, running))} comes first, and is still running.`, node: running }];
}

/** With nothing running, the answer is in the last run. @param {View} view @param {BrainNode[]} path @returns {Reason[]} */
function stopped(view, path) {
  const { status } = view.frame;
  const text = { "": "The agent has not started yet.", aborted: "The agent has been stopped." }[status] ?? `The brain has finished, with ${status}.`;
  return [{ mark: status || "pending", text }, ...(status === "aborted" ? [] : lastRun(view, path))];
}

/** The first active node with a name at or below one. @param {View} view @param {BrainNode} node @returns {BrainNode} */
function namesake(view, node) {
  const below = node.children.find((n) => view.active.has(n.index));
  return node.named || !below ? node : namesake(view, below);
}

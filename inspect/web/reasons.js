// The sentences from which explanations are made.

import { isMachineMember } from "./brain.js";
import { bestRating, causes, hasScores, isResult, lastArbitration, latest, notesOf, readings, won } from "./recall.js";
import { choiceName, digits, quoted, short, toNumber, whole } from "./words.js";

/** @import {BrainNode, Note, Transition, View} from "./types.js" */

/**
 * @typedef {object} Reason
 * @property {string} mark the name of an icon
 * @property {string} text
 * @property {BrainNode} [node] to look at next
 * @property {Note} [note] that tells when it was
 * @property {string} [tip] the whole of a value that the text shortens
 * @property {Fact[]} [values]
 */

/** @typedef {{name: string, value: string, tip?: string}} Fact */

const MOST_CAUSES = 6;

/** @param {Note} read @returns {Fact} */
const reading = (read) => ({ name: read.text ?? "", value: short(read.value), tip: whole(read.value) });

/** Leaves out the reads that repeat an earlier one, or the input that is named after them. @param {View} view @param {Note[]} notes */
function once(view, notes) {
  const about = (/** @type {Note} */ n) => `${n.kind === "read" ? n.text : view.brain.at(n.node).title}\n${n.value}`;
  const told = new Set(notes.filter((n) => n.kind !== "read").map(about));
  return notes.filter((n) => n.kind !== "read" || (!told.has(about(n)) && told.add(about(n))));
}

/** @param {View} view @param {Note} note */
const valuesOf = (view, note) => once(view, readings(note)).map(reading);

/** Where a state was left for. @param {View} view @param {Note} stop */
function departure(view, stop) {
  const { brain } = view;
  const state = brain.at(stop.node);
  const related = (/** @type {Note} */ n) => brain.holds(brain.at(n.node), state.index) || brain.holds(state, n.node);
  const move = stop.frame.notes.findLast((n) => n.order < stop.order && n.kind === "transitioned" && !!n.target && related(n));
  const taken = move && brain.at(move.node).transitions[toNumber(move.number)];
  const ledHere = move && notesOf(stop.frame, state).some((n) => n.kind === "started" && n.order > move.order && n.order < stop.order);
  return taken && !ledHere ? `was left for ${quoted(brain.at(move.target))} ${occasion(view, taken)}` : "was left";
}

/** @param {View} view @param {Note} result @returns {Reason} */
function outcome(view, result) {
  const node = view.brain.at(result.node);
  const status = result.status ?? "skipped";
  /** @type {Record<string, string>} */
  const verbs = { success: "succeeded", failure: "failed", aborted: "was interrupted", skipped: "was skipped" };
  if (node.category === "condition") Object.assign(verbs, { success: "was true", failure: "was false" });
  if (isMachineMember(node)) verbs.success = departure(view, result);
  return { mark: status === "skipped" ? "pending" : status, text: `${quoted(node)} ${verbs[status]}.`, node, note: result, values: valuesOf(view, result) };
}

/** A result, by what caused it. @param {View} view @param {Note} result */
export const outcomes = (view, result) => causes(view, result).slice(-MOST_CAUSES).map((cause) => outcome(view, cause));

/** @param {View} view @param {Note} factor @returns {Fact} */
export function factorText(view, factor) {
  if (factor.kind === "read") return reading(factor);
  const [input, output] = [toNumber(factor.value), toNumber(factor.number)];
  return { name: view.brain.at(factor.node).title, value: Object.is(input, output) ? digits(input) : `${digits(input)} → ${digits(output)}` };
}

/** The factors that say more than the total. @param {View} view @param {import("./recall.js").Rating} rating */
export const tellingFactors = (view, rating) =>
  once(view, rating.factors
    .flatMap((f) => (f.kind === "measured" && view.brain.at(f.node).storedScore ? [f] : [...(f.kind === "read" ? [] : readings(f)), f]))
    .filter((f) => f.kind === "read" || view.brain.at(f.node).named || toNumber(f.value) !== toNumber(f.number)));

/** @param {View} view @param {BrainNode} input @returns {Reason[]} */
export function measurement(view, input) {
  const note = latest(view, input, (n) => n.kind === "measured");
  if (!note) return [{ mark: "pending", text: `${quoted(input)} has not been measured lately.` }];
  return [{ mark: "success", text: `${quoted(input)} was measured.`, note, values: once(view, [note, ...readings(note)]).map((factor) => factorText(view, factor)) }];
}

/** What an arbiter last decided, or why it last took an option. @param {View} view @param {BrainNode} arbiter @param {BrainNode} [taken] @returns {Reason[]} */
export function decision(view, arbiter, taken) {
  const fits = (/** @type {import("./recall.js").Arbitration} */ a) => !taken || a.choice.target === taken.index;
  const choice = lastArbitration(view, arbiter, fits)?.choice;
  if (!choice) return [];
  if (!choice.target) return [{ mark: "pending", text: `Nothing was chosen: ${choice.text}.`, note: choice }];
  const option = view.brain.at(choice.target);
  const ranked = lastArbitration(view, arbiter, (a) => fits(a) && hasScores(a))?.ratings.filter((r) => r.score > 0).sort((a, b) => b.score - a.score) ?? [];
  return [{
    mark: "running", node: option, note: choice, tip: whole(choice.value),
    text: `“${choiceName(option, choice.value)}” was ${choice.status === "running" ? "kept" : "chosen"}: ${choice.text}.`,
    values: ranked.slice(0, 3).map((r) => ({ name: choiceName(view.brain.at(r.option), r.target), value: digits(r.score), tip: whole(r.target) })),
  }];
}

/** Why an option lost. @param {View} view @param {BrainNode} arbiter @param {BrainNode} option @returns {Reason[]} */
export function defeat(view, arbiter, option) {
  const arbitration = lastArbitration(view, arbiter, hasScores);
  if (!arbitration) return decision(view, arbiter);
  const rating = bestRating(arbitration, option);
  const winner = arbitration.ratings.find((r) => won(arbitration, r));
  let text = "was not scored, because an option of a higher rank scores above zero";
  if (rating?.remark) text = `was not scored: ${rating.remark}`;
  else if (rating && winner && winner !== rating) text = `scored ${digits(rating.score)}, against ${digits(winner.score)} for ${quoted(view.brain.at(winner.option))}`;
  else if (rating) text = `scored ${digits(rating.score)}`;
  const values = rating && tellingFactors(view, rating).map((factor) => factorText(view, factor));
  return [{ mark: "failure", text: `${quoted(option)} ${text}.`, node: option, note: arbitration.choice, values }, ...decision(view, arbiter)];
}

/** @param {View} view @param {Transition} t */
function occasion(view, t) {
  const guard = t.guard ? quoted(view.brain.at(t.guard)) : "";
  if (t.cause === "condition" || t.cause === "always") return guard ? `when ${guard}` : "at once";
  return `${t.cause === "timeout" ? "" : "on "}${t.trigger}${guard && ` if ${guard}`}`;
}

/** How a state came to be entered. @param {View} view @param {BrainNode} state @returns {Reason[]} */
export function entry(view, state) {
  const { brain } = view;
  const start = latest(view, state, (n) => n.kind === "started");
  if (!start) return [{ mark: "running", text: `${quoted(state)} has been active for at least ${view.past.length} ticks.`, node: state }];
  const machine = brain.path(state).findLast((n) => !isMachineMember(n)) ?? brain.root;
  const cause = start.frame.notes.findLast((n) =>
    n.order < start.order && (n.kind === "started" ? n.node === machine.index : n.kind === "transitioned" && !!n.target && brain.holds(machine, n.node)));
  const from = brain.at(cause?.node);
  const taken = cause?.kind === "transitioned" ? from.transitions[toNumber(cause.number)] : undefined;
  if (!cause || !taken || !taken.targets.some((t) => brain.holds(state, t) || (brain.at(t).category === "history" && brain.holds(brain.at(brain.at(t).parent), state.index)))) {
    return [{ mark: "running", text: `${quoted(state)} was entered along with ${quoted(brain.at(state.parent))}.`, node: state, note: start }];
  }
  const verdict = taken.guard ? notesOf(start.frame, brain.at(taken.guard)).findLast((n) => n.order < cause.order && isResult(n)) : undefined;
  const origin = from === machine ? "" : ` from ${quoted(from)}`;
  return [{ mark: "running", text: `${quoted(state)} was entered${origin} ${occasion(view, taken)}.`, node: state, note: start, values: verdict && valuesOf(view, verdict) }];
}

/** What keeps the active states from leading into one. @param {View} view @param {BrainNode} state @returns {Reason[]} */
export function waysIn(view, state) {
  const { brain } = view;
  const leadsIn = (/** @type {BrainNode} */ from, /** @type {Transition} */ t) =>
    (t.cause !== "initial" || from.category === "history") && t.targets.some((target) => brain.holds(state, target));
  const ways = brain.nodes.flatMap((from) => from.transitions.filter((t) => leadsIn(from, t)).map((t) => ({ from, t })));
  const open = ways.filter(({ from }) => view.active.has(from.index));
  const reasons = (open.length > 0 ? open : ways).slice(0, MOST_CAUSES).flatMap(({ from, t }) => {
    const verdict = t.guard ? latest(view, brain.at(t.guard), isResult) : undefined;
    const way = `${quoted(from)} leads to ${quoted(state)} ${occasion(view, t)}`;
    // A state that is passed through within a tick is never active, but its guards were asked.
    if (verdict?.status === "failure") return [{ mark: "failure", text: `${way}, but the guard blocked it.`, node: from }, ...outcomes(view, verdict)];
    return [{ mark: "pending", text: open.length > 0 ? `${way}, and waits for that.` : `It is entered from ${quoted(from)} ${occasion(view, t)}.`, node: from }];
  });
  if (open.length > 0 || (ways.length > 0 && !view.active.has(state.parent))) return reasons;
  return [{ mark: "failure", text: `No transition leads to ${quoted(state)} from the active states.` }, ...reasons];
}

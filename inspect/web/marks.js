// Puts the status of each node on the diagram.

import { isMachineMember } from "./brain.js";
import { svg } from "./dom.js";
import { isResult, perFrame } from "./recall.js";
import { selectedNode, session } from "./session.js";
import { toNumber } from "./words.js";

/** @import {View} from "./types.js" */

/** For how many ticks a result or a transition stays to be seen. */
const AFTERGLOW = 12;

const results = perFrame((frame) => frame.notes.filter((note) => isResult(note) && note.status));
const moves = perFrame((frame) => frame.notes.filter((note) => note.kind === "transitioned"));

/** @param {View} view @param {SVGElement[]} parts the nodes, branches and arrows */
export function markAll(view, parts) {
  const statuses = /** @type {Map<number | undefined, string>} */ (new Map());
  const recent = view.past.slice(0, AFTERGLOW).reverse();
  for (const note of recent.flatMap(results)) {
    const [node, status] = [view.brain.at(note.node), note.frame === view.frame ? `${note.status}` : `${note.status} earlier`];
    if (!isMachineMember(node)) statuses.set(note.node, status);
    if (view.brain.parent(node)?.category === "option") statuses.set(node.parent, status);
  }
  for (const goal of view.frame.stack) if (goal.state === "suspended") statuses.set(goal.node, goal.state);
  for (const index of view.active) statuses.set(index, "running");

  const taken = new Set(recent.flatMap(moves).map((note) => `${note.node} ${toNumber(note.number)}`));
  const trapped = new Set(session.breakpoints.map(({ id }) => view.brain.find(id)));
  const selected = selectedNode();
  for (const part of parts) {
    const node = view.brain.at(Number(part.dataset.node));
    const { transition } = part.dataset;
    if (transition === undefined) {
      setMark(part, [statuses.get(node.index), node === selected && "selected", trapped.has(node) && "breakpoint", session.restless.has(node) && "dithering"]);
    } else {
      setMark(part, [taken.has(`${node.index} ${transition}`) && "taken", node.transitions[Number(transition)].guard === selected?.index && "selected"]);
    }
  }
}

/** @param {SVGElement} part @param {(string | false | undefined)[]} words */
function setMark(part, words) {
  const mark = words.filter(Boolean).join(" ");
  if ((part.dataset.mark ?? "") === mark) return;
  part.dataset.mark = mark;
  const box = part.querySelector("rect");
  if (!box) return;
  part.querySelector(".badges")?.remove();
  const right = box.width.baseVal.value - 18;
  const places = /** @type {Record<string, number>} */ ({ breakpoint: -5, dithering: right - 16 });
  const badges = mark.split(" ").filter((name) => document.getElementById(`i-${name}`));
  part.append(svg("g", { class: "badges" }, badges.map((name) => svg("use", { href: `#i-${name}`, class: name, x: places[name] ?? right, y: -7, width: 14, height: 14 }))));
}

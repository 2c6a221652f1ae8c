// The brain's diagram: fetches it, folds it, and moves the selection through it.

import { byId } from "./dom.js";
import { markAll } from "./marks.js";
import { runningLeaf } from "./recall.js";
import { addPanel, complain, refresh, select, selectedNode, session } from "./session.js";
import { exported, get } from "./source.js";
import { fit, hold, reveal, tracking } from "./viewport.js";

/** @import {Brain} from "./brain.js" */
/** @import {BrainNode, View} from "./types.js" */

/** A larger brain starts with its deeper levels folded. */
const MOST_UNFOLDED = 150;
const sheet = byId("sheet");

/** @typedef {{brain: Brain, folded: Set<BrainNode>, nodes: Map<number, Element>, parts: SVGElement[]}} Drawing */
/** @type {Drawing | null} */
let drawing = null;
/** @type {Brain | null} */
let requested = null;
let revealed = "";

/** @param {Brain} brain */
function initialFolds(brain) {
  const folded = /** @type {Set<BrainNode>} */ (new Set());
  const shown = [brain.root];
  for (const node of shown) {
    if (node === brain.root || exported || shown.length + node.children.length <= MOST_UNFOLDED) node.children.forEach((child) => shown.push(child));
    else if (node.children.length > 0) folded.add(node);
  }
  return folded;
}

/** @param {Element} picture */
const partsOf = (picture) => /** @type {SVGElement[]} */ ([...picture.querySelectorAll("[data-node]")]);

/** An exported page has one layout, so folding leaves a gap. @param {Element} picture @param {Brain} brain @param {Set<BrainNode>} folded */
function removeFolded(picture, brain, folded) {
  for (const part of partsOf(picture)) {
    const above = brain.path(brain.at(Number(part.dataset.to ?? part.dataset.node))).slice(0, -1);
    if (above.some((node) => folded.has(node))) part.remove();
  }
}

/** @param {View} view @param {Set<BrainNode>} folded @param {BrainNode} [anchor] stays where it is */
async function layOut({ agent, frame, brain }, folded, anchor) {
  requested = brain;
  const query = { agent, tick: frame.tick, folded: [...folded].map((node) => node.index).join() };
  const text = await get("diagram", query, { key: `diagram ${brain.number}` });
  if (requested !== brain) return;
  const picture = new DOMParser().parseFromString(text, "image/svg+xml").documentElement;
  if (exported) removeFolded(picture, brain, folded);
  const shown = partsOf(picture);
  const nodes = new Map(shown.filter((part) => part.matches(".node")).map((part) => [Number(part.dataset.node), part]));
  for (const node of folded) nodes.get(node.index)?.classList.add("folded");
  const [before, after] = [drawing?.nodes.get(anchor?.index ?? 0), nodes.get(anchor?.index ?? 0)];
  const edited = drawing !== null && !tracking.on && drawing.brain.root.key === brain.root.key;
  sheet.replaceChildren(picture);
  drawing = { brain, folded, nodes, parts: shown };
  if (before && after) hold(before, after);
  else if (!edited) fit(true);
  refresh();
}

/** @param {BrainNode | undefined} node */
export function toggleFold(node) {
  if (!node || !drawing?.nodes.get(node.index)?.querySelector(".fold") || session.view?.brain !== drawing.brain) return;
  const folded = new Set(drawing.folded);
  if (!folded.delete(node)) folded.add(node);
  layOut(session.view, folded, node).catch(complain);
}

export function toggleAllFolds() {
  const { view } = session;
  if (!view || !drawing) return;
  const folded = drawing.folded.size > 0 ? [] : view.brain.root.children.filter((node) => node.children.length > 0);
  layOut(view, new Set(folded)).then(() => fit(true), complain);
}

/** Selects the next or the previous node that is shown, guards included. @param {1 | -1} direction */
export function moveSelection(direction) {
  if (!drawing) return;
  const { brain, nodes, folded } = drawing;
  /** @param {BrainNode} node @returns {BrainNode[]} */
  const list = (node) => (nodes.has(node.index) || brain.guarded(node) ? [node, ...(folded.has(node) ? [] : node.children.flatMap(list))] : []);
  const all = list(brain.root);
  const at = all.indexOf(/** @type {BrainNode} */ (selectedNode()));
  select(all.at(at < 0 ? Math.min(direction, 0) : (at + direction) % all.length));
}

/** The element of a node, or of the nearest one above it that is drawn. @param {Drawing} shown @param {BrainNode} node */
const nearest = ({ brain, nodes }, node) => brain.path(node).map((n) => nodes.get(n.index)).findLast(Boolean);

addPanel(() => {
  const { view } = session;
  byId("stage").classList.toggle("empty", !view);
  byId("absent").textContent = session.track.agent ? "This agent is not recorded at this tick." : "There is no agent to show yet.";
  if (view && view.brain !== requested) layOut(view, initialFolds(view.brain)).catch((error) => ((requested = null), complain(error)));
  if (!view || view.brain !== drawing?.brain) return;
  markAll(view, drawing.parts);
  const selected = selectedNode();
  const focus = selected ? session.selected !== revealed && selected : tracking.on && runningLeaf(view);
  const element = focus && nearest(drawing, focus);
  if (element) reveal(element, session.motion !== "paused");
  revealed = session.selected;
});

byId("stage").addEventListener("click", ({ target }) => {
  const part = /** @type {SVGElement | null} */ (/** @type {Element} */ (target).closest("[data-node]"));
  if (!part || !drawing) return;
  const node = drawing.brain.at(Number(part.dataset.node));
  const guard = node.transitions[Number(part.dataset.transition)]?.guard;
  if (/** @type {Element} */ (target).closest(".fold")) toggleFold(node);
  else select(drawing.brain.at(guard || Number(part.dataset.to ?? node.index)));
});

/** @import {BrainNode} from "./types.js" */

/** Whether a node is a state, a history or a global state. @param {BrainNode | null | undefined} node */
export const isMachineMember = (node) => node?.category === "state" || node?.category === "history" || node?.category === "global state";

/** The description of a brain. */
export class Brain {
  /** @type {Map<string, BrainNode> | undefined} */
  #byId;
  /** @type {Map<string, number>} */
  #hues = new Map();

  /** @param {number} number @param {BrainNode[]} nodes from the root on */
  constructor(number, nodes) {
    this.number = number;
    this.nodes = nodes;
    this.root = nodes[0];
    nodes.forEach((node, i) => {
      Object.assign(node, { index: i + 1, children: [] });
      this.parent(node)?.children.push(node);
    });
    for (const node of nodes) if (node.category === "option") this.hue(node.title);
  }

  /** The class that gives a title the same color everywhere. Options have the first pick. @param {string} title */
  hue(title) {
    if (!this.#hues.has(title)) this.#hues.set(title, this.#hues.size % 8);
    return `hue${this.#hues.get(title)}`;
  }

  /** A note without a node is about the root. @param {number | undefined} index */
  at(index) {
    return this.nodes[(index || 1) - 1];
  }

  /** @param {BrainNode} node */
  parent(node) {
    return node.parent ? this.at(node.parent) : null;
  }

  /** The nodes from the root down to one. @param {BrainNode} node */
  path(node) {
    const path = [node];
    while (node.parent) path.push((node = this.at(node.parent)));
    return path.reverse();
  }

  /** Whether a node is another, or below it. @param {BrainNode} outer @param {number | undefined} index */
  holds(outer, index = 0) {
    while (index > outer.index) index = this.at(index).parent;
    return index === outer.index;
  }

  /** The node's ID, which survives edits of the brain. @param {BrainNode} node */
  id(node) {
    return this.path(node).filter((n) => n.named || n === node).map((n) => n.key).join("/");
  }

  /** @param {string} id */
  find(id) {
    this.#byId ??= new Map(this.nodes.map((node) => [this.id(node), node]));
    return this.#byId.get(id);
  }

  /** The transition that a node guards, if any. @param {BrainNode} node */
  guarded(node) {
    return this.parent(node)?.transitions.find((t) => t.guard === node.index);
  }
}

// Which breakpoints a node can have, and has.

import { session } from "./session.js";
import { arm } from "./transport.js";

/** @import {BrainNode} from "./types.js" */

/** What a breakpoint on the node can wait for, and the words for it. @param {BrainNode} node @returns {string[][]} */
export function occasions(node) {
  const results = [["success", "success"], ["failure", "failure"]];
  switch (node.category) {
    case "score": case "history": case "global state": return [];
    case "state": return node.named ? [["start", "entry"]] : [];
    case "arbiter": return [["switch", "any switch"]];
    case "option": return [["switch", "a switch to it"]];
    case "condition": return [["success", "true"], ["failure", "false"]];
    default: return node.children.length > 0 ? results : [["start", "start"], ...results];
  }
}

/** @param {string} id @param {string} on */
export const isSet = (id, on) => session.breakpoints.some((b) => b.id === id && b.on === on);

/** @param {string} id @param {string} on */
export function toggleBreakpoint(id, on) {
  session.breakpoints = isSet(id, on) ? session.breakpoints.filter((b) => b.id !== id || b.on !== on) : [...session.breakpoints, { id, on }];
  arm();
}

export function clearBreakpoints() {
  session.breakpoints = [];
  arm();
}

// All that a button or a key can do, and the help that lists it.

import { clearBreakpoints, occasions, toggleBreakpoint } from "./breakpoints.js";
import { moveSelection, toggleAllFolds, toggleFold } from "./diagram.js";
import { byId, html, onClick, patch } from "./dom.js";
import { toggleTheme } from "./header.js";
import { chooseNeighbor } from "./panel-agents.js";
import { complain, refresh, say, select, selectedNode, session } from "./session.js";
import { findHit, goLive, seek, step, togglePlay } from "./transport.js";
import { fit, pan, toggleTracking, zoom } from "./viewport.js";

const help = /** @type {HTMLDialogElement} */ (byId("help"));

function toggleFirstBreakpoint() {
  const node = selectedNode();
  const [on] = (node && occasions(node)[0]) ?? [];
  if (on) toggleBreakpoint(session.selected, on);
}

/** @type {Record<string, [key: string, words: string, run: () => unknown]>} */
const commands = {
  play: ["Space", "Pause or play", togglePlay],
  back: ["←", "One tick back", () => step(-1)],
  forward: ["→", "One tick on", () => step(1)],
  leapBack: ["Shift ←", "20 ticks back", () => step(-20)],
  leap: ["Shift →", "20 ticks on", () => step(20)],
  first: ["Home", "First tick", () => seek(0)],
  last: ["End", "Last tick, or live", goLive],
  breakpoint: ["B", "Set or clear a breakpoint", toggleFirstBreakpoint],
  nextHit: ["N", "Next hit of a breakpoint", () => findHit(1)],
  previousHit: ["P", "Previous hit of a breakpoint", () => findHit(-1)],
  clear: ["C", "Clear all breakpoints", clearBreakpoints],
  search: ["/", "Search the agents", () => byId("search").focus()],
  previousAgent: ["[", "Previous agent", () => chooseNeighbor(-1)],
  nextAgent: ["]", "Next agent", () => chooseNeighbor(1)],
  theme: ["T", "Light or dark", toggleTheme],
  down: ["↓", "Ask about the next node", () => moveSelection(1)],
  up: ["↑", "Ask about the previous node", () => moveSelection(-1)],
  deselect: ["Escape", "Ask about what is running", () => select(undefined)],
  fold: ["F", "Fold or unfold the node", () => toggleFold(selectedNode())],
  foldAll: ["U", "Unfold or fold all", toggleAllFolds],
  zoomIn: ["+", "Zoom in", () => zoom(1.25)],
  zoomOut: ["-", "Zoom out", () => zoom(0.8)],
  fit: ["0", "Show the whole brain", () => fit()],
  track: ["K", "Keep what is running in sight", () => (toggleTracking(), refresh())],
  panUp: ["W", "Pan up", () => pan(0, 80)],
  panLeft: ["A", "Pan left", () => pan(80, 0)],
  panDown: ["S", "Pan down", () => pan(0, -80)],
  panRight: ["D", "Pan right", () => pan(-80, 0)],
  dismiss: ["X", "Dismiss the message", () => say("")],
  help: ["?", "Keys", () => (help.open ? help.close() : help.showModal())],
};

/** @param {() => unknown} run */
const perform = (run) => Promise.resolve(run()).catch(complain);

/** @param {KeyboardEvent} event */
function nameOf({ key, shiftKey }) {
  const arrow = { ArrowLeft: "←", ArrowRight: "→", ArrowUp: "↑", ArrowDown: "↓" }[key];
  if (arrow) return shiftKey ? `Shift ${arrow}` : arrow;
  return { " ": "Space", "=": "+" }[key] ?? (key.length === 1 ? key.toUpperCase() : key);
}

addEventListener("keydown", (event) => {
  const focused = /** @type {HTMLElement} */ (event.target);
  if (event.ctrlKey || event.metaKey || event.altKey || (help.open && event.key !== "?")) return;
  if (focused.matches("input:not([type=range]), select")) return event.key === "Escape" ? focused.blur() : undefined;
  // Space presses a button that was reached with Tab.
  if (event.key === " " && focused.matches("button, summary") && !byPointer) return;
  const command = Object.values(commands).find(([key]) => key === nameOf(event));
  if (!command) return;
  event.preventDefault();
  perform(command[2]);
});

let byPointer = false;
addEventListener("pointerdown", () => (byPointer = true));
addEventListener("keydown", ({ key }) => key === "Tab" && (byPointer = false));

onClick("command", (name) => perform(commands[name][2]));
onClick("seek", (tick) => seek(Number(tick)));
onClick("select", (index) => select(session.view?.brain.at(Number(index))));

for (const button of document.querySelectorAll("[data-command]")) {
  const [key, words] = commands[button.getAttribute("data-command") ?? ""];
  button.setAttribute("title", `${words} (${key})`);
  button.setAttribute("aria-label", words);
}
patch(byId("keys"), Object.values(commands).map(([key, words]) => html("li", {}, html("kbd", {}, key), words)));

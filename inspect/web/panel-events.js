// The latest events, messages, transitions, switches and faults, and the form that sends an event.

import { byId, hint, html, inputById, patch } from "./dom.js";
import { perFrame } from "./recall.js";
import { addPanel, complain, order, session } from "./session.js";
import { get } from "./source.js";
import { showEffectOf } from "./transport.js";
import { brief, choiceName, seconds, whole } from "./words.js";

/** @import {Note, View} from "./types.js" */

const MOST_ROWS = 60;

const logged = perFrame((frame) =>
  frame.notes.filter((n) => ["received", "transitioned", "logged", "faulted"].includes(n.kind) || n.on === "switch").reverse());

/** What became of an event: the note that says so comes before the next one. @param {View} view @param {Note} received */
function fate(view, { frame, order: from }) {
  const next = frame.notes.find((n) => n.order > from && ["received", "consumed", "ticked"].includes(n.kind));
  return next?.kind === "consumed" ? `to ${view.brain.at(next.node).title}` : "not consumed";
}

/** The kind of a line, its text, and a remark. @param {View} view @param {Note} note */
function wording(view, note) {
  const [node, target] = [view.brain.at(note.node), view.brain.at(note.target)];
  switch (note.kind) {
    case "received": {
      const text = [note.event, note.value && brief(note.value), note.sender && `from #${note.sender}`].filter(Boolean).join(" ");
      return [note.sender ? "message" : "event", text, fate(view, note)];
    }
    case "transitioned": return ["state", note.target ? `${node.title} → ${target.title}` : node.title, note.cause === "condition" ? "" : note.text];
    case "chose": return ["switch", note.target ? choiceName(target, note.value) : "nothing", ""];
    case "logged": return ["log", note.text, note.value];
    default: return ["fault", note.value, ""];
  }
}

addPanel(() => {
  const { view, state } = session;
  byId("send").hidden = !state.control;
  const notes = view?.past.flatMap(logged).slice(0, MOST_ROWS) ?? [];
  if (!view || notes.length === 0) return patch(byId("events"), view && hint(session.recalled ? "Nothing has happened lately." : "Looking back…"));
  patch(byId("events"), notes.map((note) => {
    const [kind, text, remark] = wording(view, note);
    const title = (note.kind === "chose" && whole(note.value)) || [text, remark].filter(Boolean).join(": ");
    return html("button", { class: `row entry ${kind}`, "data-seek": note.frame.tick, title },
      html("time", {}, seconds(note.frame.time)), html("em", {}, kind), html("span", {}, text), html("small", {}, remark));
  }));
});

byId("event").addEventListener("focus", () =>
  get("events").then((/** @type {string[]} */ names) => patch(byId("event-names"), names.map((value) => html("option", { value }))), complain));

byId("send").addEventListener("submit", (event) => {
  event.preventDefault();
  showEffectOf(order("send", { event: inputById("event").value.trim(), payload: inputById("payload").value.trim() }));
});

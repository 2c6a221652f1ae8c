// The goal stack: what the agent is pursuing, and what it has yet to.

import { byId, hint, html, icon, patch } from "./dom.js";
import { addPanel, session } from "./session.js";
import { choiceName, whole } from "./words.js";

addPanel(() => {
  const { view } = session;
  if (!view?.frame.stack.length) return patch(byId("stack"), view && hint("Nothing is running."));
  patch(byId("stack"), view.frame.stack.map(({ node, depth, state, argument }) =>
    html("button", { class: `row ${state}-goal`, "data-select": node, title: whole(argument) },
      Array.from({ length: Math.min(depth, 10) }, () => html("i", { class: "indent" })),
      icon(state),
      html("span", {}, choiceName(view.brain.at(node), argument)),
      html("small", {}, state === "running" ? view.brain.at(node).category : state))));
});

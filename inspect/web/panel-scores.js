// The scores of each arbiter that is running. An option opens into its inputs.

import { curvePlot, scaleTop, scoreChart, share } from "./charts.js";
import { byId, hint, html, icon, onClick, patch, svg } from "./dom.js";
import { factorText, tellingFactors } from "./reasons.js";
import { bestRating, ending, hasScores, isChosen, lastArbitration, won } from "./recall.js";
import { addPanel, refresh, session } from "./session.js";
import { choiceName, digits, short, toNumber, whole } from "./words.js";

/** @import {Arbitration, Rating} from "./recall.js" */
/** @import {BrainNode, View} from "./types.js" */

const MOST_ROWS = 40;
/** The IDs of the options that are open. @type {Set<string>} */
const opened = new Set();

/** @param {View} view @param {Rating} rating */
const factorRows = (view, rating) =>
  tellingFactors(view, rating).map((factor) => {
    const { name, value, tip } = factorText(view, factor);
    const curve = factor.kind === "measured" && view.brain.at(factor.node).curve;
    return html("li", { title: tip }, html("span", {}, name), html("b", {}, value), curve && curvePlot(curve, toNumber(factor.value), toNumber(factor.number)));
  });

/** @param {View} view @param {Arbitration} arbitration @param {BrainNode} option @param {Rating | undefined} shown */
function inputs(view, arbitration, option, shown) {
  const targets = arbitration.ratings.filter((r) => r.option === option.index && r.target).slice(0, MOST_ROWS);
  const rows = [
    ...(shown ? factorRows(view, shown) : []),
    ...targets.map((r) => html("li", { title: whole(r.target) }, html("span", {}, `target ${short(r.target)}`), html("b", {}, r.remark ?? digits(r.score)))),
  ];
  const nothing = shown ? (shown.remark ?? "Its score has no named inputs.") : "A higher rank scored above zero.";
  return html("ul", { class: "inputs" }, rows.length > 0 ? rows : html("li", {}, nothing));
}

/** @param {View} view @param {Arbitration} arbitration @param {BrainNode} option @param {number} top */
function optionRow(view, arbitration, option, top) {
  const id = view.brain.id(option);
  const rating = arbitration.ratings.find((r) => r.option === option.index && won(arbitration, r)) ?? bestRating(arbitration, option);
  const status = view.active.has(option.index) ? "running" : isChosen(view, option) && ending(view, option)?.status;
  const target = rating?.score ? rating.target : undefined;
  const name = choiceName(option, target);
  return html("li", { class: view.brain.hue(option.title) },
    html("button", { class: status ? "option winner" : "option", "data-open": id, "aria-expanded": String(opened.has(id)), title: whole(target) ?? name },
      icon("chevron"),
      html("span", {}, name),
      html("i", {}, status && icon(status)),
      svg("svg", { class: "bar" }, svg("rect", { width: "100%", height: 8, rx: 2 }), svg("rect", { width: `${100 * share(rating?.score ?? 0, top)}%`, height: 8, rx: 2 })),
      html("b", { title: rating?.remark }, rating && !rating.remark ? digits(rating.score) : "–")),
    opened.has(id) && inputs(view, arbitration, option, rating));
}

/** @param {View} view @param {BrainNode} arbiter @param {boolean} titled */
function section(view, arbiter, titled) {
  const arbitration = lastArbitration(view, arbiter, hasScores);
  if (!arbitration) return hint(session.recalled ? "Nothing has been scored lately." : "Looking back…");
  const options = arbiter.children.filter((node, i) => node.category === "option" && (i < MOST_ROWS || view.active.has(node.index)));
  const top = scaleTop(arbitration.ratings.map((r) => r.score));
  return html("div", {},
    titled && html("p", { class: "about" }, view.brain.id(arbiter)),
    html("ul", { class: "options" }, options.map((option) => optionRow(view, arbitration, option, top))),
    scoreChart(view, arbiter, options));
}

addPanel(() => {
  const { view } = session;
  if (!view) return patch(byId("scores"));
  const arbiters = view.brain.nodes.filter((node) => node.category === "arbiter");
  const running = arbiters.filter((node) => view.active.has(node.index));
  byId("scores-panel").hidden = arbiters.length === 0;
  patch(byId("scores"), (running.length > 0 ? running : arbiters.slice(0, 1)).map((arbiter) => section(view, arbiter, arbiters.length > 1)));
});

onClick("open", (id) => {
  if (!opened.delete(id)) opened.add(id);
  refresh();
});

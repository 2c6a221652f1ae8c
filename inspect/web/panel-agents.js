// The list of agents, and the search of it.

import { byId, hint, html, inputById, onClick, patch } from "./dom.js";
import { addPanel, complain, refresh, session } from "./session.js";
import { exported, get } from "./source.js";
import { choose } from "./transport.js";
import { count } from "./words.js";

const MOST_LISTED = 100;
const search = inputById("search");

/** @type {import("./types.js").Listing} */
let listing = { names: [], total: 0, more: false };
let searching = new AbortController();

/** Fetches the list, and chooses the first agent if none has been. */
export async function listAgents() {
  searching.abort();
  const { signal } = (searching = new AbortController());
  const query = search.value.trim();
  try {
    listing = await get("agents", { query }, { signal });
  } catch (error) {
    if (!signal.aborted) complain(error);
    return;
  }
  if (exported) {
    const names = listing.names.filter((name) => name.toLowerCase().includes(query.toLowerCase()));
    listing = { ...listing, names: names.slice(0, MOST_LISTED), more: names.length > MOST_LISTED };
  }
  if (!session.track.agent && listing.names.length > 0) await choose(listing.names[0]);
  refresh();
}

/** Agents come and go in a live game. A search is left alone, because it costs the game time. */
export async function keepListing() {
  for (;;) {
    await new Promise((resolve) => setTimeout(resolve, 2000));
    if (session.connected && search.value === "") await listAgents();
  }
}

/** @param {1 | -1} direction */
export function chooseNeighbor(direction) {
  const name = listing.names.at((listing.names.indexOf(session.track.agent) + direction) % listing.names.length);
  if (name !== undefined) choose(name);
}

addPanel(() => {
  const doings = new Map(session.world?.doings.map(({ agent, inner }) => [agent, inner]));
  byId("total").textContent = count(listing.total);
  patch(byId("agents"),
    listing.names.map((name) =>
      html("button", { class: "row", "data-agent": name, "aria-current": name === session.track.agent && "true", title: name },
        html("span", {}, name), html("small", {}, doings.get(name)))),
    listing.more && hint(`The first ${MOST_LISTED} are shown. Search to find others.`),
    listing.names.length === 0 && hint(search.value ? "No agent matches." : "No agents yet."));
});

search.addEventListener("input", listAgents);
search.addEventListener("keydown", async ({ key }) => {
  if (key !== "Enter") return;
  await listAgents();
  if (listing.names.length > 0) choose(listing.names[0]);
  search.blur();
});
onClick("agent", choose);

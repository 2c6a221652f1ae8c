// The title, the state of the game, messages and the theme.

import { byId, html, icon, patch } from "./dom.js";
import { addPanel, session } from "./session.js";
import { exported, urlOf } from "./source.js";

/** The icon and the words for the state of the game. */
function condition() {
  const { state, connected, motion } = session;
  if (!connected) return ["failure", "Disconnected"];
  if (!state.live) return ["pending", state.cut ? "Recording, cut off early" : "Recording"];
  if (state.paused) return ["suspended", "Game paused"];
  return ["running", motion === "following" ? "Live" : "Game runs on"];
}

addPanel(() => {
  const { state, track, message, restless } = session;
  const [mark, words] = condition();
  const title = [track.agent, state.title, "wits"].filter(Boolean).join(" · ");
  if (document.title !== title) document.title = title;
  patch(byId("title"), state.title);
  patch(byId("condition"),
    html("span", { class: "pill" }, icon(mark), words),
    state.live && !state.control && html("span", { class: "pill" }, "Read-only"),
    restless.size > 0 && html("span", { class: "pill" }, icon("dithering"), "Dithering"));
  byId("save").hidden = !state.live;
  byId("message").hidden = !message.text;
  byId("message").classList.toggle("problem", message.problem);
  patch(byId("message-text"), message.text);
});

if (!exported) byId("save").setAttribute("href", urlOf("trace"));

export function toggleTheme() {
  const { dataset } = document.documentElement;
  const dark = dataset.theme ? dataset.theme === "dark" : matchMedia("(prefers-color-scheme: dark)").matches;
  dataset.theme = dark ? "light" : "dark";
}

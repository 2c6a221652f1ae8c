// Pans and zooms the diagram.

import { byId } from "./dom.js";

const [stage, sheet] = [byId("stage"), byId("sheet")];
const [SMALLEST, LARGEST, READABLE] = [0.03, 2.5, 0.55];

/** The size of the stage. */
const room = { width: stage.clientWidth, height: stage.clientHeight };
const camera = { x: 0, y: 0, scale: 1 };
/** While this is set, the camera keeps what is running in sight. Moving it by hand clears it. */
export const tracking = { on: true };

/** @param {number} x @param {number} y @param {number} scale @param {boolean} glide */
function place(x, y, scale, glide = false) {
  Object.assign(camera, { x, y, scale });
  sheet.classList.toggle("gliding", glide);
  sheet.style.transform = `translate(${Math.round(x)}px, ${Math.round(y)}px) scale(${scale})`;
  byId("zoom").textContent = `${Math.round(scale * 100)}%`;
  byId("track").setAttribute("aria-pressed", String(tracking.on));
}

/** @param {number} dx @param {number} dy */
export function pan(dx, dy) {
  tracking.on = false;
  place(camera.x + dx, camera.y + dy, camera.scale);
}

/** Zooms about a point of the stage. @param {number} factor */
export function zoom(factor, x = room.width / 2, y = room.height / 2) {
  const scale = Math.max(SMALLEST, Math.min(camera.scale * factor, LARGEST));
  place(x - ((x - camera.x) * scale) / camera.scale, y - ((y - camera.y) * scale) / camera.scale, scale);
}

/** Shows the whole diagram, or as much as can be read. */
export function fit(readable = false) {
  const whole = Math.min(room.width / sheet.offsetWidth, room.height / sheet.offsetHeight, 1.2);
  const scale = readable && whole < READABLE ? 0.8 : Math.max(whole, SMALLEST);
  place(Math.max(0, (room.width - sheet.offsetWidth * scale) / 2), Math.max(0, (room.height - sheet.offsetHeight * scale) / 2), scale);
}

/** Where a node's box is on the sheet. @param {Element} node */
function boxOf(node) {
  const { e: x, f: y } = /** @type {SVGGElement} */ (node).transform.baseVal[0].matrix;
  const { width, height } = /** @type {SVGRectElement} */ (node.querySelector("rect"));
  return { x, y, width: width.baseVal.value, height: height.baseVal.value };
}

/** Pans just far enough to show a node, or its top left corner. @param {Element} node @param {boolean} glide */
export function reveal(node, glide) {
  const { x, y, width, height } = boxOf(node);
  const { scale } = camera;
  const shift = (/** @type {number} */ offset, /** @type {number} */ start, /** @type {number} */ size, /** @type {number} */ limit) => {
    const [from, to] = [offset + start * scale, offset + (start + size) * scale];
    if (from >= 0 && to <= limit) return offset;
    return offset + Math.max(40 - from, Math.min(0, limit - 60 - to));
  };
  const [left, top] = [shift(camera.x, x, width, room.width), shift(camera.y, y, height, room.height)];
  if (left !== camera.x || top !== camera.y) place(left, top, scale, glide);
}

/** Keeps a node where it was on the screen, when the layout changes around it. @param {Element} before @param {Element} after */
export function hold(before, after) {
  const [old, next] = [boxOf(before), boxOf(after)];
  place(camera.x + (old.x - next.x) * camera.scale, camera.y + (old.y - next.y) * camera.scale, camera.scale);
}

export function toggleTracking() {
  tracking.on = !tracking.on;
  place(camera.x, camera.y, camera.scale);
}

stage.addEventListener("wheel", (event) => {
  event.preventDefault();
  const { left, top } = stage.getBoundingClientRect();
  tracking.on = false;
  zoom(Math.exp(-event.deltaY * (event.ctrlKey ? 0.01 : 0.002)), event.clientX - left, event.clientY - top);
}, { passive: false });

/** @type {{x: number, y: number} | null} */
let grip = null;
stage.addEventListener("pointerdown", (event) => (grip = { x: event.clientX, y: event.clientY }));
stage.addEventListener("pointermove", (event) => {
  if (!grip || event.buttons !== 1) return;
  const [dx, dy] = [event.clientX - grip.x, event.clientY - grip.y];
  if (!stage.hasPointerCapture(event.pointerId) && Math.hypot(dx, dy) < 4) return; // still a click
  stage.setPointerCapture(event.pointerId);
  grip = { x: event.clientX, y: event.clientY };
  pan(dx, dy);
});
addEventListener("pointerup", () => (grip = null));
new ResizeObserver(() => {
  Object.assign(room, { width: stage.clientWidth, height: stage.clientHeight });
  if (tracking.on && sheet.offsetWidth > 0) fit(true);
}).observe(stage);

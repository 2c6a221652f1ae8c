// Where the data comes from: the server, or the page itself if it was exported.

const embedded = document.getElementById("views");
/** @type {Record<string, string> | null} */
const packed = embedded && JSON.parse(embedded.textContent ?? "");
const token = new URLSearchParams(location.search).get("token") ?? "";

export const exported = packed !== null;

/** @param {string} name @param {Record<string, string | number>} query */
export const urlOf = (name, query = {}) => `api/${name}?${new URLSearchParams({ ...query, token })}`;

/** @param {string} url @param {RequestInit} options */
async function request(url, options) {
  const response = await fetch(url, options);
  if (!response.ok) throw new Error((await response.text()).trim());
  return response.json();
}

/**
 * @param {string} name @param {Record<string, string | number>} query
 * @param {{key?: string, signal?: AbortSignal}} options the key is where an exported page keeps the answer
 */
export async function get(name, query = {}, { key = name, signal } = {}) {
  if (!packed) return request(urlOf(name, query), { signal });
  if (!packed[key]) return [];
  const bytes = Uint8Array.from(atob(packed[key]), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

/** @param {string} name @param {object} order @returns {Promise<import("./types.js").State>} */
export const post = (name, order) => request(urlOf(name), { method: "POST", body: JSON.stringify(order) });

// The shapes of what the server sends, after history.js has filled them in.

/**
 * @typedef {object} State
 * @property {string} title
 * @property {boolean} live
 * @property {boolean} control
 * @property {boolean} cut
 * @property {number} version
 * @property {number} first
 * @property {number} end
 * @property {boolean} paused
 * @property {(Breakpoint & {tick: number}) | null} hit
 * @property {{number: number, text: string, problem: boolean}} notice
 * @property {{agent: string, keys: {key: string, owner: number, default: string}[]}} overrides the keys that do not follow their defaults now
 */

/** @typedef {{id: string, on: string}} Breakpoint */

/**
 * @typedef {object} BrainNode
 * @property {number} index
 * @property {number} parent 0 for the root
 * @property {BrainNode[]} children
 * @property {string} key
 * @property {boolean} named
 * @property {string} kind for display only
 * @property {Category} category
 * @property {string} title
 * @property {string} settings
 * @property {string} source
 * @property {Transition[]} transitions
 * @property {Curve} [curve]
 * @property {number} [rank] of an option
 * @property {boolean} [storedScore] whether a score is a literal or a key
 */

/**
 * The names of core.Category.
 * @typedef {"action" | "condition" | "sequence" | "selector" | "parallel" | "composite" | "decorator" | "machine"
 *   | "state" | "history" | "global state" | "hook" | "goal" | "arbiter" | "option" | "score"} Category
 */

/**
 * The names of core.Cause.
 * @typedef {"other" | "initial" | "event" | "timeout" | "condition" | "always" | "success" | "failure" | "done"} Cause
 */

/** @typedef {{trigger: string, cause: Cause, guard: number, actions: number, targets: number[]}} Transition */
/** @typedef {{low: number, high: number, samples: number[]}} Curve */

/**
 * @typedef {object} Note
 * @property {string} kind
 * @property {number} [node]
 * @property {number} [target]
 * @property {string} [status]
 * @property {string} [number]
 * @property {string} [event]
 * @property {string} [text]
 * @property {string} [value]
 * @property {string} [sender]
 * @property {Cause} [cause] of the transition that was taken
 * @property {string} [on] what a breakpoint can wait for
 * @property {Frame} frame
 * @property {number} order its place in the frame
 */

/**
 * @typedef {object} Frame
 * @property {number} tick
 * @property {number} brain
 * @property {number} time seconds on the agent's clock
 * @property {string} status
 * @property {Note[]} notes
 * @property {number[]} active
 * @property {{node: number, depth: number, state: string, argument?: string}[]} stack
 * @property {{key: string, type: string, owner: number, settable: boolean, text: string}[]} board
 */

/** @typedef {{kind: number, color: number, points: number[][], size: number, label?: string, agent?: string}} Shape */
/** @typedef {{outer: string, inner: string}} Doing */
/** @typedef {{backdrop: Shape[], shapes: Shape[], doings: (Doing & {agent: string})[]}} World */
/** @typedef {{end: number, spans: (Doing & {tick: number})[]}} Overview */
/** @typedef {{names: string[], total: number, more: boolean}} Listing */

/**
 * One agent at one tick: what the panels show.
 * @typedef {object} View
 * @property {string} agent
 * @property {Frame} frame
 * @property {import("./brain.js").Brain} brain
 * @property {Set<number>} active
 * @property {Frame[]} past the frame and those before it that are at hand, newest first
 */

export {};

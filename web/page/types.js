// What the core answers. host/page/ writes these, and takes the requests that main.js makes.

/**
 * @typedef {object} Catalog
 * @property {{name: string, parameters: string, summary: string, example: string}[]} families
 * @property {string[]} boards
 * @property {string[]} rules
 */

/**
 * What is known of a position without solving it.
 * @typedef {object} View
 * @property {string} link
 * @property {string} name
 * @property {string} rules
 * @property {string} size Its edges and cells, in words.
 * @property {string} toMove "first" or "second".
 * @property {boolean} finished
 * @property {string[]} notes
 * @property {Sketch | null} sketch Null if the board is too large to draw.
 * @property {Path[]} cells
 * @property {Path[]} completed
 * @property {Path[]} unmarkable
 * @property {Path[]} moves The legal ones.
 */

/**
 * Work that the page has not done. If it has an obstacle, it has no other key.
 * @typedef {object} Cost
 * @property {boolean} [possible] Whether the page could do it.
 * @property {string} [command]
 * @property {string} [budget]
 * @property {string} [time]
 * @property {string} [memory]
 * @property {string} [obstacle]
 */

/**
 * What a solve has found so far.
 * @typedef {object} Facts
 * @property {{winner: string, opening: string[] | null, picture: string | null} | null} [proof]
 * @property {string} [winner]
 * @property {Path} [best]
 * @property {(number | string)[]} [values] One for each legal move: a nimber, "+" or "x".
 * @property {boolean} [hasNimbers] Whether no value is left at "+".
 * @property {number | string} [nimber]
 * @property {Cost} [winnerCost]
 * @property {Cost} [nimberCost]
 * @property {boolean} [stopped]
 * @property {string} [error]
 */

/**
 * One step of the page's history. A sketch whose edges cross has a fault in place of a view.
 * @typedef {object} Step
 * @property {Sketch} sketch
 * @property {string} rules
 * @property {number[]} frame
 * @property {View} [view]
 * @property {string} [fault]
 */

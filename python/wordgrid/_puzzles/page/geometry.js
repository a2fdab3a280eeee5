// Which cells a finger means, and where a path may go. A point is in cells from the top left.

/** @import { Puzzle } from "./referee.js" */
/** @typedef {{x: number, y: number}} Point */

// A drag takes a tile only this near its centre, which leaves a diagonal 0.3 of a cell on each side.
const REACH = 0.41;

/** @param {Puzzle} puzzle @param {number} cell */
export function tileOn(puzzle, cell) {
  return puzzle.tiles[puzzle.cells[cell]];
}

/** @param {Puzzle} puzzle @param {number} cell @returns {Point} */
export function centre(puzzle, cell) {
  return { x: (cell % puzzle.columns) + 0.5, y: Math.floor(cell / puzzle.columns) + 0.5 };
}

/** @param {Point} a @param {Point} b */
export function distance(a, b) {
  return Math.hypot(a.x - b.x, a.y - b.y);
}

/** @param {Puzzle} puzzle @param {Point} point */
export function isInside(puzzle, { x, y }) {
  return x >= 0 && y >= 0 && x < puzzle.columns && y < puzzle.rows;
}

/** Past a joined edge, a point is on the other side. @param {Puzzle} puzzle @param {Point} point */
function wrapped({ wrap, columns, rows }, { x, y }) {
  return wrap ? { x: ((x % columns) + columns) % columns, y: ((y % rows) + rows) % rows } : { x, y };
}

/** The cell under a point, unless that is a hole or off the board.
 * @param {Puzzle} puzzle @param {Point} point */
export function cellAt(puzzle, point) {
  const cell = Math.floor(point.y) * puzzle.columns + Math.floor(point.x);
  return isInside(puzzle, point) && tileOn(puzzle, cell).faces.length > 0 ? cell : undefined;
}

/** @param {Puzzle} puzzle @param {number} cell @param {[number, number]} step */
function stepFrom(puzzle, cell, [down, right]) {
  const { x, y } = centre(puzzle, cell);
  return cellAt(puzzle, wrapped(puzzle, { x: x + right, y: y + down }));
}

/** The free cells next to the end of a path. @param {Puzzle} puzzle @param {number[]} path */
export function onward(puzzle, path) {
  const near = puzzle.steps.flatMap((step) => stepFrom(puzzle, path[path.length - 1], step) ?? []);
  return near.filter((cell) => !path.includes(cell));
}

/** The cells from `start` in one direction, as far as they go.
 * @param {Puzzle} puzzle @param {number} start @param {[number, number]} step */
function ray(puzzle, start, step) {
  const cells = [start];
  for (let cell = stepFrom(puzzle, start, step); cell !== undefined && cell !== start; cell = stepFrom(puzzle, cell, step)) {
    cells.push(cell);
  }
  return cells;
}

/** The path that goes on to `cell`, or back to it, if there is one.
 * @param {Puzzle} puzzle @param {number[]} path @param {number} cell */
export function pathTo(puzzle, path, cell) {
  if (path.length === 0) return [cell];
  if (path.includes(cell)) return path.slice(0, path.indexOf(cell) + 1);
  if (!puzzle.straight) return onward(puzzle, path).includes(cell) ? [...path, cell] : undefined;
  // With joined edges several lines lead there. Keep to the one begun, or else take the shortest.
  const rays = puzzle.steps.map((step) => ray(puzzle, path[0], step)).filter((cells) => cells.includes(cell));
  const lines = rays.map((cells) => cells.slice(0, cells.indexOf(cell) + 1)).sort((a, b) => a.length - b.length);
  return lines.find((line) => path.every((own, at) => line[at] === own)) ?? lines.at(0);
}

/** The straight line from `start` that best follows a drag to `point`.
 * @param {Puzzle} puzzle @param {number} start @param {Point} point */
function lineToward(puzzle, start, point) {
  const from = centre(puzzle, start);
  const along = (/** @type {[number, number]} */ [down, right]) =>
    ((point.x - from.x) * right + (point.y - from.y) * down) / Math.hypot(down, right);
  const step = puzzle.steps.reduce((best, step) => (along(step) > along(best) ? step : best));
  return ray(puzzle, start, step).slice(0, 1 + Math.round(along(step) / Math.hypot(...step)));
}

/** The path after a drag from one point to another. A quick drag skips no tile on its way.
 * @param {Puzzle} puzzle @param {number[]} path @param {Point} from @param {Point} to */
export function dragged(puzzle, path, from, to) {
  if (puzzle.straight) return lineToward(puzzle, path[0], to);
  const samples = Math.ceil(distance(from, to) * 10);
  for (let sample = 1; sample <= samples; sample++) {
    const share = sample / samples;
    const point = wrapped(puzzle, { x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share });
    const cell = cellAt(puzzle, point);
    if (cell === undefined || distance(point, centre(puzzle, cell)) > REACH) continue;
    // Only the tile before the last is a step back. Brushing an earlier one loses nothing.
    if (!path.includes(cell) || cell === path.at(-2)) path = pathTo(puzzle, path, cell) ?? path;
  }
  return path;
}

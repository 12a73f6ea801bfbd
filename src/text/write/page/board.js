"use strict";
/* The board: its squares, the attacked lines, and the queens. */
/* exported drawBoard */

/**
 * What the reader points at: a square and its three keys, or one key and its line.
 * @typedef {{square: number} | {array: ArrayName, key: number} | undefined} Pointed
 */

/* The side of a square in the drawing, and how each array's line crosses one. */
const SIDE = 40;
const CROSSINGS = { column: "m20 0v40", sum: "m40 0l-40 40", difference: "l40 40" };

const everySquare = Array.from({ length: n * n }, (_, square) => square);

const squareButtons = everySquare.map((square) => {
  const button = html("button", { "data-square": square, tabindex: square ? -1 : 0 });
  button.classList.toggle("shaded", (rowOf(square) + columnOf(square)) % 2 === 1);
  button.classList.toggle("blocked", recording.blocked.includes(square));
  return button;
});

byId("frame").style.setProperty("--n", String(Math.max(n, 1)));
byId("drawing").setAttribute("viewBox", `0 0 ${n * SIDE} ${n * SIDE}`);
byId("squares").append(...squareButtons);
for (let line = 0; line < n; line++) {
  byId("column-labels").append(html("span", {}, String(line + recording.base)));
  byId("row-labels").append(html("span", {}, String(line + recording.base)));
}

/** @type {(square: number) => {x: number, y: number}} */
const cornerOf = (square) => ({ x: columnOf(square) * SIDE, y: rowOf(square) * SIDE });

/**
 * It is drawn square by square, so that it wraps on a torus.
 * @param {ArrayName} array
 * @param {number[]} keys
 * @param {number[]} queens which it does not cross
 * @param {string} style
 * @returns {SVGElement}
 */
function linesOf(array, keys, queens, style) {
  const wanted = new Set(keys);
  const pieces = everySquare
    .filter((square) => wanted.has(keyOf(array, square)) && !queens.includes(square))
    .map(cornerOf)
    .map(({ x, y }) => `M${x} ${y}${CROSSINGS[array]}`);
  return svg("path", { class: `${array} ${style}`, d: pieces.join("") });
}

/** @type {(shape: string, square: number, style: string) => SVGElement} */
const piece = (shape, square, style) =>
  svg("use", { href: `#${shape}`, class: style, "data-square": square, ...cornerOf(square) });

/**
 * @param {number} square
 * @param {string} style
 * @returns {SVGElement}
 */
function outline(square, style) {
  const { x, y } = cornerOf(square);
  return svg("rect", {
    class: style,
    x: x + 2,
    y: y + 2,
    width: SIDE - 4,
    height: SIDE - 4,
    rx: 3,
  });
}

/**
 * @param {Scene} scene
 * @returns {SVGElement[]}
 */
function piecesOf({ queens, step, culprit }) {
  const pieces = [
    ...recording.given.map((square) => outline(square, "plinth")),
    ...recording.given.map((square) => piece("queen", square, "given")),
    ...queens.map((square) => piece("queen", square, "placed")),
  ];
  if (step?.kind === "remove") pieces.push(piece("queen", step.square, "removed"));
  if (step?.kind === "reject") pieces.push(piece("cross", step.square, "rejected"));
  if (step && step.kind !== "solution") pieces.push(outline(step.square, "ring"));
  if (culprit !== undefined) pieces.push(outline(culprit, "ring culprit"));
  return pieces;
}

/**
 * @param {Scene} scene
 * @param {number} square
 * @returns {string} for a screen reader
 */
function describeSquare(scene, square) {
  if (recording.given.includes(square)) return `${nameOf(square)}, given queen`;
  if (scene.queens.includes(square)) return `${nameOf(square)}, queen`;
  return nameOf(square) + (squareButtons[square].classList.contains("blocked") ? ", blocked" : "");
}

/**
 * @param {Scene} scene
 * @param {Pointed} pointed
 * @returns {void}
 */
function drawBoard(scene, pointed) {
  const { queens, step } = scene;
  const solved = step?.kind === "solution";
  const lines = [];
  for (const array of ARRAYS) {
    const taken = queens.map((queen) => keyOf(array, queen));
    if (!solved) lines.push(linesOf(array, taken, queens, "attacked"));
    if (step?.failed === array)
      lines.push(linesOf(array, [keyOf(array, step.square)], queens, "strong"));
  }
  byId("lines").replaceChildren(...lines);
  byId("pieces").replaceChildren(...piecesOf(scene));
  byId("board").classList.toggle("solved", solved);
  for (const square of everySquare) {
    const lit =
      pointed &&
      ("square" in pointed
        ? pointed.square === square
        : keyOf(pointed.array, square) === pointed.key);
    squareButtons[square].classList.toggle("lit", Boolean(lit));
    squareButtons[square].setAttribute("aria-label", describeSquare(scene, square));
  }
}

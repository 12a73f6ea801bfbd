"use strict";
/* "Try it yourself": the scene that follows from a click on a square. */
/* exported emptyScene, afterClick */

/**
 * @returns {Scene}
 */
function emptyScene() {
  const sentence = givensClash
    ? `${givensClash.sentence} So this board has no solution.`
    : "Place a queen in each row, so that no two share a key.";
  return { queens: [], line: "your turn", sentence };
}

/**
 * @param {number[]} queens
 * @param {Step} step
 * @param {string} sentence
 * @returns {Scene}
 */
function sceneOf(queens, step, sentence) {
  return { queens, step, line: traceLine(step, queens), sentence };
}

/**
 * @param {Scene} scene
 * @param {number} square
 * @returns {Scene}
 */
function afterClick({ queens }, square) {
  const name = nameOf(square);
  if (recording.given.includes(square)) {
    return { queens, line: `given ${name}`, sentence: "A given queen stays where she is." };
  }
  if (queens.includes(square)) {
    const others = queens.filter((queen) => queen !== square);
    return sceneOf(
      others,
      { kind: "remove", square },
      `The queen leaves ${name}, and frees her keys.`,
    );
  }
  /** @type {Refusal | undefined} */
  const refusal = recording.blocked.includes(square)
    ? { test: "blocked" }
    : refusalOf(queens, square);
  if (refusal) {
    const refused = sceneOf(
      queens,
      { kind: "reject", square, failed: refusal.test },
      explain(square, refusal),
    );
    return { ...refused, culprit: refusal.culprit };
  }
  const all = [...queens, square];
  const left = n - all.length - recording.given.length;
  if (left === 0 && !givensClash) {
    return sceneOf(
      all,
      { kind: "solution", square },
      "Every row has a queen. You found a solution.",
    );
  }
  const stuck = everySquare.every((other) => refusalOf(all, other));
  const outlook = stuck
    ? "No safe square is left, so take one back."
    : `That leaves ${left} to place.`;
  return sceneOf(
    all,
    { kind: "place", square },
    `The queen at ${name} takes her three keys. ${outlook}`,
  );
}

"use strict";
/* The three occupancy arrays. */
/* exported drawArrays */

/* A taken key shows the slope of its line. */
const SLOPES = { column: "|", sum: "/", difference: "\\" };
const FORMULAS = { column: "c", sum: "r + c", difference: `r - c + ${n - 1}` };

/* A longer array goes on in further rows. */
const MOST_KEYS_ACROSS = 19;

const arrayViews = ARRAYS.map((array) => {
  const note = html("span", {});
  const cells = Array.from({ length: keysIn(array) }, (_, key) =>
    html(
      "div",
      { class: "key", "data-array": array, "data-key": key, "data-mark": SLOPES[array] },
      String(key),
    ),
  );
  const heading = html("h3", {}, html("b", {}, `${SLOPES[array]} ${array}`), note);
  byId("arrays").append(
    html("div", { class: `array ${array}` }, heading, html("div", { class: "keys" }, ...cells)),
  );
  return { array, note, cells };
});

byId("arrays").style.setProperty("--across", String(Math.min(keysIn("sum"), MOST_KEYS_ACROSS)));

/**
 * @param {Step | undefined} step
 * @param {ArrayName} array
 * @returns {string | undefined} what the step did with its key, if it got that far
 */
function fateOf(step, array) {
  if (!step || step.kind === "solution") return undefined;
  if (step.kind !== "reject") return step.kind === "place" ? "set" : "cleared";
  const failed = ARRAYS.findIndex((name) => name === step.failed);
  if (failed >= 0 && failed < ARRAYS.indexOf(array)) return undefined;
  return step.failed === array ? "taken" : "free";
}

/**
 * @param {Scene} scene
 * @param {Pointed} pointed
 * @returns {void}
 */
function drawArrays({ queens, step }, pointed) {
  for (const { array, note, cells } of arrayViews) {
    const taken = queens.map((queen) => keyOf(array, queen));
    const fate = fateOf(step, array);
    const touched = step && fate && fate !== "free" ? keyOf(array, step.square) : undefined;
    let lit;
    let text =
      step && fate ? `: ${arithmetic(array, step.square)} is ${fate}` : `[${FORMULAS[array]}]`;
    if (pointed && "square" in pointed) {
      lit = keyOf(array, pointed.square);
      if (pointed.square !== step?.square || !fate) {
        text = `: ${arithmetic(array, pointed.square)} is ${taken.includes(lit) ? "taken" : "free"}`;
      }
    } else if (pointed?.array === array) {
      lit = pointed.key;
    }
    note.textContent = text;
    for (const [key, cell] of cells.entries()) {
      cell.classList.toggle("taken", taken.includes(key));
      cell.classList.toggle("touched", key === touched);
      cell.classList.toggle("lit", key === lit);
    }
  }
}

"use strict";
/* The running line of the search, and the call stack. */
/* exported drawCode */

/**
 * @returns {string} what the real search does that the short one does not show
 */
function beyondTheCode() {
  const more = [];
  if (recording.given.length) more.push("skips the lines of given queens");
  if (recording.given.length || recording.blocked.length) more.push("tests the givens");
  if (recording.knight) more.push("tests knight moves");
  if (recording.toroidal) more.push("takes each key modulo N");
  return `N = ${n}` + (more.length ? `; here it also ${more.join(", ")}` : "");
}

byId("code-note").textContent = beyondTheCode();

/**
 * @param {Scene} scene
 * @returns {void}
 */
function drawCode({ queens, step }) {
  for (const line of byId("code").querySelectorAll("[data-runs]")) {
    line.classList.toggle("running", line.getAttribute("data-runs") === step?.kind);
  }
  for (const test of byId("code").querySelectorAll("[data-test]")) {
    test.classList.toggle("failed", test.getAttribute("data-test") === step?.failed);
  }
  /* Each queen stands for a call that waits for those below it. */
  const tried =
    step?.kind === "reject" || step?.kind === "remove" ? [...queens, step.square] : queens;
  const calls = tried.map((square) => `fill(${rowOf(square)}) c=${columnOf(square)}`);
  if (step?.kind === "solution") calls.push(`fill(${n})`);
  byId("stack").replaceChildren(...calls.map((call) => html("li", {}, call)));
}

"use strict";
/* The recorded search: its steps, its tree, and the scene after any step. */
/* exported sceneAt, countAt */

/**
 * @typedef {object} Step
 * @property {"place" | "remove" | "solution" | "reject" | "result"} kind
 * @property {number} square
 * @property {Test} [failed] for a rejection
 */

/**
 * A board: its parent's, and one more queen.
 * @typedef {object} TreeNode
 * @property {TreeNode | undefined} parent
 * @property {TreeNode[]} children
 * @property {number} square of that queen
 * @property {number} depth
 * @property {number} step the one that placed her
 * @property {number} end the step that took her back; Infinity if the search was stopped before
 * @property {number} solutions here and below, as far as the search went
 * @property {number} leaf its place across the tree, counted in leaves
 */

/**
 * What the board, the arrays and the story show.
 * @typedef {object} Scene
 * @property {number[]} queens the squares of those that are not given
 * @property {Step} [step] what has just happened
 * @property {number} [culprit] the queen behind a rejection
 * @property {number} [returned] by the call that has just ended
 * @property {string} line as --trace prints it
 * @property {string} sentence
 */

/** @type {Omit<Step, "square">[]} */
const EVENTS = [
  { kind: "place" },
  { kind: "remove" },
  { kind: "solution" },
  { kind: "reject", failed: "column" },
  { kind: "reject", failed: "sum" },
  { kind: "reject", failed: "difference" },
  { kind: "reject", failed: "given" },
  { kind: "reject", failed: "knight" },
];

/* Step k is line k of --trace. Step 0 is the board before the first, and the last is the result. */
const lastStep = recording.steps.length / 2 + 1;

/** @type {(number: number) => Step} */
const stepAt = (number) => ({
  ...EVENTS[recording.steps[2 * number - 2]],
  square: recording.steps[2 * number - 1],
});

/**
 * @param {TreeNode | undefined} parent
 * @param {number} square
 * @param {number} step
 * @returns {TreeNode}
 */
function newNode(parent, square, step) {
  const depth = parent ? parent.depth + 1 : 0;
  return { parent, children: [], square, depth, step, end: Infinity, solutions: 0, leaf: 0 };
}

/**
 * @returns {{nodes: TreeNode[], nodeAfter: TreeNode[], solutionSteps: number[], leaves: number}}
 */
function growTree() {
  let current = newNode(undefined, 0, 0);
  const nodes = [current];
  const nodeAfter = [current];
  const solutionSteps = [];
  for (let number = 1; number < lastStep; number++) {
    const step = stepAt(number);
    if (step.kind === "place") {
      const child = newNode(current, step.square, number);
      current.children.push(child);
      nodes.push(child);
      current = child;
    } else if (step.kind === "remove") {
      current.end = number;
      current = current.parent ?? current;
    } else if (step.kind === "solution") {
      current.solutions = 1;
      solutionSteps.push(number);
    }
    nodeAfter.push(current);
  }
  nodeAfter.push(current);
  if (!recording.cut) current.end = lastStep;
  let leaves = 0;
  for (const node of nodes) if (!node.children.length) node.leaf = leaves++;
  for (const node of [...nodes].reverse()) {
    const { children, parent } = node;
    if (children.length) node.leaf = (children[0].leaf + children[children.length - 1].leaf) / 2;
    if (parent) parent.solutions += node.solutions;
  }
  return { nodes, nodeAfter, solutionSteps, leaves };
}

const search = growTree();

/**
 * @param {TreeNode} node
 * @returns {TreeNode[]} from the root down to it
 */
function pathTo(node) {
  return node.parent ? [...pathTo(node.parent), node] : [node];
}

/** @type {(number: number) => number} */
const solutionsBy = (number) => search.solutionSteps.filter((step) => step <= number).length;

/**
 * @param {TreeNode} node
 * @param {number} number of a step
 * @returns {number} the variable `count` of the call that adds a queen to the node
 */
function countAt(node, number) {
  const done = node.children.filter((child) => child.end <= number);
  return done.reduce((count, child) => count + child.solutions, 0);
}

/** @type {(count: number) => string} */
const solutionsInWords = (count) => `${count || "no"} ${count > 1 ? "solutions" : "solution"}`;

/**
 * @param {number[]} queens
 * @returns {Scene}
 */
function resultScene(queens) {
  const found = search.solutionSteps.length;
  if (recording.cut) {
    const sentence = `The search was stopped at solution ${found}, by --limit. There may be more.`;
    return { queens, line: "stopped", sentence };
  }
  const why = givensClash?.sentence ?? "Every choice has been tried.";
  return {
    queens,
    step: { kind: "result", square: 0 },
    returned: found,
    line: `done: ${solutionsInWords(found)}`,
    sentence: `${why} The first call returns ${found}: this board has ${solutionsInWords(found)}.`,
  };
}

/**
 * @param {Step} step
 * @param {number[]} queens
 * @returns {string}
 */
function traceLine({ kind, square, failed }, queens) {
  if (kind === "solution") {
    const all = [...queens, ...recording.given].sort((a, b) => a - b);
    return [kind, ...all.map((queen) => columnOf(queen) + recording.base)].join(" ");
  }
  const named = ARRAYS.filter((array) => !failed || array === failed);
  const keys = named.map((array) => `${array} ${keyOf(array, square)}`);
  return `${kind} ${nameOf(square)} ${keys.length ? keys.join(" ") : failed}`;
}

/**
 * @param {number} number
 * @returns {Scene}
 */
function sceneAt(number) {
  const path = pathTo(search.nodeAfter[number]);
  const queens = path.slice(1).map((node) => node.square);
  if (number === 0) {
    const sentence = "The search tries the squares of a row from left to right. Play it, or step.";
    return { queens, line: "start", sentence: givensClash?.sentence ?? sentence };
  }
  if (number === lastStep) return resultScene(queens);
  if (givensClash) {
    return {
      queens,
      line: "the givens clash",
      sentence: `${givensClash.sentence} No square can be safe.`,
    };
  }
  const step = stepAt(number);
  const refusal = step.failed && refusalOf(queens, step.square);
  if (refusal) step.failed = refusal.test; // --trace calls a blocked square given
  const scene = { queens, step, line: traceLine(step, queens) };
  if (refusal)
    return { ...scene, culprit: refusal.culprit, sentence: explain(step.square, refusal) };
  if (step.kind === "solution") {
    const sentence = `Every row has a queen, so this call returns 1. This is solution ${solutionsBy(number)}.`;
    return { ...scene, sentence };
  }
  const name = nameOf(step.square);
  if (step.kind === "place") {
    const sentence = `Square ${name} is safe. The queen takes her three keys, and the search goes a row down.`;
    return { ...scene, sentence };
  }
  const returned = search.nodeAfter[number - 1].solutions;
  const sentence = `The call below the queen at ${name} returns ${returned}, which is added to count. She is taken back, and frees her keys.`;
  return { ...scene, returned, sentence };
}

"use strict";
/* The recorded search: its steps, its tree, and the scene after any step. */
/* exported sceneAt */

/**
 * @typedef {object} Step
 * @property {"place" | "remove" | "solution" | "reject"} kind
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
 * @property {number} solutions here and below
 * @property {number} leaf its place across the tree, counted in leaves
 */

/**
 * What the board, the arrays and the story show.
 * @typedef {object} Scene
 * @property {number[]} queens the squares of those that are not given
 * @property {Step} [step] what has just happened
 * @property {number} [culprit] the queen behind a rejection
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

/* Step k is line k of --trace. Step 0 is the board before the first. */
const lastStep = recording.steps.length / 2;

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
  return { parent, children: [], square, depth, step, solutions: 0, leaf: 0 };
}

/**
 * @returns {{nodes: TreeNode[], nodeAfter: TreeNode[], solutionSteps: number[], leaves: number}}
 */
function growTree() {
  let current = newNode(undefined, 0, 0);
  const nodes = [current];
  const nodeAfter = [current];
  const solutionSteps = [];
  for (let number = 1; number <= lastStep; number++) {
    const step = stepAt(number);
    if (step.kind === "place") {
      const child = newNode(current, step.square, number);
      current.children.push(child);
      nodes.push(child);
      current = child;
    } else if (step.kind === "remove") {
      current = current.parent ?? current;
    } else if (step.kind === "solution") {
      current.solutions = 1;
      solutionSteps.push(number);
    }
    nodeAfter.push(current);
  }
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
    return { queens, line: "start", sentence };
  }
  const step = stepAt(number);
  const scene = { queens, step, line: traceLine(step, queens) };
  if (step.failed) {
    const found = refusalOf(queens, step.square);
    const refusal = found?.test === step.failed ? found : { test: step.failed };
    return { ...scene, culprit: refusal.culprit, sentence: explain(step.square, refusal) };
  }
  if (step.kind === "solution") {
    return {
      ...scene,
      sentence: `Every row has a queen. This is solution ${solutionsBy(number)}.`,
    };
  }
  const name = nameOf(step.square);
  const sentence =
    step.kind === "place"
      ? `Square ${name} is safe. The queen takes her three keys, and the search goes a row down.`
      : `All below the queen at ${name} has been tried. She is taken back, and frees her keys.`;
  return { ...scene, sentence };
}

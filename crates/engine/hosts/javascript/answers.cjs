// Reading what a function returns, or throws, as a move or as a fault.
const { inspect } = require("node:util");

const { ownLine, summary, trace, Unfillable } = require("./errors.cjs");

const LARGEST = 2 ** 31 - 1;

const isList = (answer) => Array.isArray(answer) || ArrayBuffer.isView(answer);
const isWhole = (part) => Number.isInteger(part) && Math.abs(part) <= LARGEST;
const show = (answer) => inspect(answer, { breakLength: Infinity }).slice(0, 100);

/** An answer as so many whole numbers, or null. One of them needs no list. */
const wholeNumbers = (answer, count) => {
  const parts = (isList(answer) ? [...answer] : [answer]).map((part) => (typeof part === "bigint" ? Number(part) : part));
  return parts.length === count && parts.every(isWhole) ? parts : null;
};

/** The take from one heap that turns `heaps` into `leave`, or null. */
const moveThatLeaves = (leave, heaps) => {
  const after = wholeNumbers(leave, heaps.length) ?? heaps;
  const [heap, ...others] = [...heaps.keys()].filter((at) => after[at] !== heaps[at]);
  return others.length === 0 && after[heap] >= 0 && after[heap] < heaps[heap] ? [heap, heaps[heap] - after[heap]] : null;
};

/** The heap and the take that an answer means, or null. The referee checks whether they are legal. */
exports.readMove = (answer, heaps) => {
  if (Array.isArray(answer) && answer.length === 2 && isWhole(answer[0]) && isWhole(answer[1])) return answer;
  const onlyHeap = heaps.length === 1 ? 0 : undefined;
  if (isList(answer)) return wholeNumbers(answer, 2);
  if (typeof answer !== "object") return wholeNumbers([onlyHeap, answer], 2);
  if (answer?.take !== undefined) return wholeNumbers([answer.heap ?? onlyHeap, answer.take], 2);
  return answer?.leave === undefined ? null : moveThatLeaves(answer.leave, heaps);
};

/** For an answer that is no move. */
exports.faultOfAnswer = (answer, heaps) => {
  if (answer?.leave !== undefined) return { unreachable: show(answer.leave) };
  let hint = "return whole numbers that the position allows, with heaps counted from 0";
  if (answer === undefined) hint = "see that every path through the function ends in a `return`";
  else if (moveThatLeaves(answer, heaps)) hint = 'that is the position after a move: return it as {"leave": heaps}';
  const expected = heaps.length > 1 ? "[heap, take]" : "a number of stones";
  return { kind: "illegal", detail: `it returned ${show(answer)}, where ${expected} was expected`, hint, stderr: "" };
};

exports.faultOfException = (error) => ({
  kind: "exception",
  detail: `it threw ${summary(error)}`,
  hint: null,
  stderr: trace(error),
  line: ownLine(error),
  ...(error instanceof Unfillable ? error.advice : {}),
});

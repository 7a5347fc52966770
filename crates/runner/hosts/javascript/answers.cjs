// Reading what a function returns, or throws, as a move or as a fault.
const { inspect } = require("node:util");

const { ownLine, summary, trace } = require("./errors.cjs");

const LARGEST = 2 ** 31 - 1;
const NOT_REACHED = "loading stopped where the program starts its game, so a `let` or `const` from that line on does not exist";
const ADVICE_ON_UNREACHED = {
  hint: `${NOT_REACHED}: declare it above that line, or answer the game in an adapter, as with \`globalThis.prompt = () => "1"\``,
  student_hint: `${NOT_REACHED}: declare it above that line`,
};

const isList = (answer) => Array.isArray(answer) || ArrayBuffer.isView(answer);
const isWhole = (part) => Number.isInteger(part) && Math.abs(part) <= LARGEST;
const show = (answer) => inspect(answer, { breakLength: Infinity }).slice(0, 100);

/** An answer as exactly `count` integers, or null. A single number needs no list. */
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

/** The fault for a return value that is not a move. */
exports.faultOfAnswer = (answer, heaps) => {
  if (answer?.leave !== undefined) return { unreachable: show(answer.leave) };
  const expected = heaps.length > 1 ? "[heap, take]" : "a number of stones";
  const fault = { kind: "illegal", detail: `it returned ${show(answer)}, where ${expected} was expected`, stderr: "" };
  if (answer === undefined) return { ...fault, hint: "see that every path through the function returns a move, also where no move wins" };
  if (moveThatLeaves(answer, heaps)) return { ...fault, hint: 'that is the position after a move: return it as {"leave": heaps}' };
  const hint = heaps.length > 1 ? "return two whole numbers in square brackets, with heaps counted from 0" : "return a whole number";
  return { ...fault, hint, has_other_shape: true };
};

/** `isHalfLoaded` tells whether the loading of one of the bot's files was stopped. */
exports.faultOfException = (error, isHalfLoaded) => ({
  kind: "exception",
  detail: `it threw ${summary(error)}`,
  hint: null,
  stderr: trace(error),
  line: ownLine(error),
  ...(error instanceof ReferenceError && isHalfLoaded ? ADVICE_ON_UNREACHED : {}),
});

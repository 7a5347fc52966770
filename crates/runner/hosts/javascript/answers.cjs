// Calls the bot's function, and reads what it returns or throws as a move or as a fault.
const { inspect } = require("node:util");

const { faultOf } = require("./errors.cjs");

const LARGEST = 2 ** 31 - 1;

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
const readMove = (answer, heaps) => {
  if (Array.isArray(answer) && answer.length === 2 && isWhole(answer[0]) && isWhole(answer[1])) return answer;
  const onlyHeap = heaps.length === 1 ? 0 : undefined;
  if (isList(answer)) return wholeNumbers(answer, 2);
  if (typeof answer !== "object") return wholeNumbers([onlyHeap, answer], 2);
  if (answer?.take !== undefined) return wholeNumbers([answer.heap ?? onlyHeap, answer.take], 2);
  return answer?.leave === undefined ? null : moveThatLeaves(answer.leave, heaps);
};

/** The fault for a return value that is not a move. */
const faultOfAnswer = (answer, heaps) => {
  if (answer?.leave !== undefined) return { topic: "unreachable", detail: `it would leave ${show(answer.leave)}, a position that no one move reaches` };
  const expected = heaps.length > 1 ? "[heap, take]" : "a number of stones";
  return { topic: moveThatLeaves(answer, heaps) ? "position" : "answer", detail: `it returned ${show(answer)}, where ${expected} was expected` };
};

const read = (answer, heaps, announce) => {
  const move = readMove(answer, heaps);
  if (move) return { move };
  announce?.();
  return { fault: faultOfAnswer(answer, heaps) };
};

const failed = (error, binding, announce) => {
  announce?.();
  return { fault: faultOf(error, "it threw", "exception", binding.skipped) };
};

/** Returns {move} or {fault}, in a promise if the bot returns one. Calls `announce` before describing a fault. */
exports.answerOne = (binding, question, announce) => {
  try {
    const answer = binding.call(question);
    if (!(answer instanceof Promise)) return read(answer, question.heaps, announce);
    return answer.then((given) => read(given, question.heaps, announce)).catch((error) => failed(error, binding, announce));
  } catch (error) {
    return failed(error, binding, announce);
  }
};

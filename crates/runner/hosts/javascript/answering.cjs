// Calls the bot's function for one question.
const { faultOfAnswer, faultOfException, readMove } = require("./answers.cjs");

const read = (answer, heaps) => {
  const move = readMove(answer, heaps);
  return move ? { move } : { fault: faultOfAnswer(answer, heaps) };
};

const failed = (error, binding) => ({ fault: faultOfException(error, binding.isHalfLoaded) });

/** Returns {move} or {fault}, wrapped in a promise if the bot's function returns a promise. */
exports.answerOne = (binding, question) => {
  try {
    const answer = binding.call(question);
    if (!(answer instanceof Promise)) return read(answer, question.heaps);
    return answer.then((given) => read(given, question.heaps)).catch((error) => failed(error, binding));
  } catch (error) {
    return failed(error, binding);
  }
};

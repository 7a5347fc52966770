// Calling the bot's function at one question.
const { faultOfAnswer, faultOfException, readMove } = require("./answers.cjs");

/** Gives the function's `move`, or else its `fault`. */
exports.answerOne = async (binding, question) => {
  let move, fault;
  do {
    try {
      let answer = binding.call(question);
      if (answer instanceof Promise) answer = await answer;
      move = readMove(answer, question.heaps);
      fault = move ? null : faultOfAnswer(answer, question.heaps);
    } catch (error) {
      fault = faultOfException(error, binding.isHalfLoaded);
    }
  } while (binding.wasWrong(fault ? null : move));
  return fault ? { fault } : { move };
};

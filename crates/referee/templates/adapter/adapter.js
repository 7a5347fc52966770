// An adapter: a function bot that calls another program, which stays as it is.
//
// The global `submission` has the program's exports and all at its top level, which can be
// assigned to as well. Return [heap, take] with heaps counted from 0, or { leave: heaps } for the
// position after the move. Training or loading belongs in a function
// `setupBot({ options, rules, seed })`. What the program expects of a browser can be set here first,
// as in `globalThis.document = {}`.
//
// FUNCTIONS

exports.choose = (heaps) => {
  // Such as: return { leave: submission.bestMove(heaps) };
  throw new Error(`the adapter does not ask its program about ${heaps} yet`);
};

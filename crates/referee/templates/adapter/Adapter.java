// An adapter: a function bot that calls another program, which stays as it is.
//
// It is compiled with the program's classes. If those are in a package, begin this file with the
// same `package` line. Return {heap, take} with heaps counted from 0, or Map.of("leave", heaps) for
// the position after the move. Training or loading belongs in a method `setupBot()`. A second
// parameter `int maxTake` gets the largest take, or a `Map<String, Object>` all the rules.
//
// FUNCTIONS

class Adapter {
    Object choose(int[] heaps) {
        // Such as: return java.util.Map.of("leave", new Player().bestMove(heaps));
        throw new UnsupportedOperationException("the adapter does not call its program yet");
    }
}

package ishitori.host;

import java.lang.reflect.Array;
import java.util.*;
import java.util.stream.IntStream;

/** Reads what a method returns, or throws, as a move or as a fault. */
final class Answers {
    /** Arrays are truncated to this length, which exceeds any position's number of heaps. */
    private static final int LONGEST_LIST = 1000;

    private Answers() {}

    /** The heap and the take that an answer means, or null. The referee checks whether they are legal. */
    static int[] readMove(Object answer, int[] heaps) {
        if (isLeave(answer)) return moveThatLeaves(((Map<?, ?>) answer).get("leave"), heaps);
        Object listed = listed(answer);
        return wholeNumbers(listed instanceof List || heaps.length > 1 ? listed : Arrays.asList(0, answer), 2);
    }

    /** The fault for a return value that is not a move. */
    static Map<String, Object> faultOfAnswer(Object answer, int[] heaps) {
        if (isLeave(answer)) return Json.object("unreachable", show(((Map<?, ?>) answer).get("leave")));
        boolean hasSeveral = heaps.length > 1;
        String detail = "it returned " + show(answer) + ", where " + (hasSeveral ? "{heap, take}" : "a number of stones") + " was expected";
        String advice = hasSeveral ? "return `new int[] {heap, take}`, with heaps counted from 0" : "return an int";
        boolean isPosition = moveThatLeaves(answer, heaps) != null;
        String hint = isPosition ? "that is the position after a move: return it as Map.of(\"leave\", heaps)" : advice;
        return Json.object("kind", "illegal", "detail", detail, "hint", hint, "has_other_shape", !isPosition, "stderr", "");
    }

    static Map<String, Object> faultOfException(Throwable error) {
        return Json.object("kind", "exception", "detail", "it threw " + Refusal.summary(error), "stderr", Refusal.trace(error),
            "line", Refusal.ownLine(error));
    }

    private static boolean isLeave(Object answer) {
        return answer instanceof Map && ((Map<?, ?>) answer).keySet().stream().anyMatch("leave"::equals);
    }

    private static String show(Object answer) {
        return Refusal.cut(answer instanceof String ? Json.write(answer) : String.valueOf(listed(answer)), 100);
    }

    /** An array as a List, and anything else as it is. */
    private static Object listed(Object answer) {
        if (answer == null || !answer.getClass().isArray()) return answer;
        List<Object> parts = new ArrayList<>();
        for (int at = 0; at < Math.min(Array.getLength(answer), LONGEST_LIST); at++) parts.add(Array.get(answer, at));
        return parts;
    }

    /** An answer as exactly `count` integers, or null. A single number needs no list. */
    private static int[] wholeNumbers(Object answer, int count) {
        Object listed = listed(answer);
        List<?> parts = listed instanceof List ? (List<?>) listed : Collections.singletonList(listed);
        if (parts.size() != count) return null;
        int[] numbers = new int[count];
        for (int at = 0; at < count; at++) {
            if (!(parts.get(at) instanceof Number)) return null;
            Number part = (Number) parts.get(at);
            if (part.doubleValue() != part.intValue()) return null;
            numbers[at] = part.intValue();
        }
        return numbers;
    }

    /** The take from one heap that turns `heaps` into `leave`, or null. */
    private static int[] moveThatLeaves(Object leave, int[] heaps) {
        int[] after = wholeNumbers(leave, heaps.length);
        if (after == null) return null;
        int[] changed = IntStream.range(0, heaps.length).filter(at -> after[at] != heaps[at]).toArray();
        if (changed.length != 1) return null;
        int heap = changed[0];
        return after[heap] >= 0 && after[heap] < heaps[heap] ? new int[] {heap, heaps[heap] - after[heap]} : null;
    }
}

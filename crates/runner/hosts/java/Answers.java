package ishitori.host;

import java.lang.reflect.Array;
import java.util.*;
import java.util.stream.IntStream;

/** Reads what a method returns as a move or as a fault. */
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
        if (isLeave(answer)) {
            String left = show(((Map<?, ?>) answer).get("leave"));
            return Json.object("topic", "unreachable", "detail", "it would leave " + left + ", a position that no one move reaches");
        }
        String detail = "it returned " + show(answer) + ", where " + (heaps.length > 1 ? "{heap, take}" : "a number of stones") + " was expected";
        return Json.object("topic", moveThatLeaves(answer, heaps) == null ? "answer" : "position", "detail", detail);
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

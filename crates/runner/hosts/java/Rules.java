package ishitori.host;

import java.util.*;
import java.util.function.IntFunction;

/** The rules that a process plays, from the referee's first line. */
final class Rules {
    private static final int LONGEST_LIST = 10_000;

    /** The rules as JSON fields, in the format of the line protocol. */
    final Map<String, Object> fields;
    final Map<?, ?> options;
    /** Whether a position has what both players hold, as in the parity game. */
    final boolean hasHoldings;
    final int heapCount;
    /** Null unless the limit on a take is a number. */
    final Integer maxTake;
    /** Null unless the rules list the takes. */
    private final List<?> listedTakes;

    Rules(Map<String, Object> fields) {
        this.fields = fields;
        options = (Map<?, ?>) fields.get("options");
        hasHoldings = !fields.containsKey("heaps");
        heapCount = hasHoldings ? 1 : ((List<?>) fields.get("heaps")).size();
        maxTake = fields.get("max_take") instanceof Integer ? (Integer) fields.get("max_take") : null;
        listedTakes = fields.get("takes") == null ? null : List.copyOf((List<?>) fields.get("takes"));
    }

    int numbersInAPosition() {
        return hasHoldings ? 3 : heapCount;
    }

    /** Adds the values that come from the rules to `rest`, the Map that a method may take as its last parameter. */
    void describeIn(Map<String, Object> rest) {
        for (String key : List.of("max_take", "last_stone", "winner", "options")) rest.put(key, fields.get(key));
        rest.put("takes", maxTake == null ? listedTakes : computed(maxTake, index -> index + 1));
        rest.put("rules", fields);
    }

    /** A list whose items are computed from their index. */
    private static <T> List<T> computed(int size, IntFunction<T> item) {
        return new AbstractList<>() {
            @Override public int size() {
                return size;
            }

            @Override public T get(int index) {
                return item.apply(Objects.checkIndex(index, size));
            }
        };
    }

    /** The legal moves, as a lazy list if there are very many. `takeLimits` has the largest legal take of each heap. */
    List<int[]> moves(int[] takeLimits) {
        int[] counts = listedTakes == null ? takeLimits : Arrays.stream(takeLimits).map(limit -> listedTakes.indexOf(limit) + 1).toArray();
        int total = 0;
        for (int count : counts) total += count;
        List<int[]> moves = computed(total, index -> {
            int heap = 0;
            while (index >= counts[heap]) index -= counts[heap++];
            return new int[] {heap, listedTakes == null ? index + 1 : (Integer) listedTakes.get(index)};
        });
        return moves.size() <= LONGEST_LIST ? new ArrayList<>(moves) : moves;
    }
}

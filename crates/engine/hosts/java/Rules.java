package ishitori.host;

import java.util.*;

/** The rules that a process plays, from the referee's first line. */
final class Rules {
    /** As the line protocol has them. */
    final Map<String, Object> fields;
    final Map<?, ?> options;
    /** Whether a position has what both players hold, as in the parity game. */
    final boolean hasHoldings;
    final int heapCount;
    /** Null if there is no limit. */
    final Integer maxTake;

    Rules(Map<String, Object> fields) {
        this.fields = fields;
        options = (Map<?, ?>) fields.get("options");
        hasHoldings = !fields.containsKey("heaps");
        heapCount = hasHoldings ? 1 : ((List<?>) fields.get("heaps")).size();
        maxTake = (Integer) fields.get("max_take");
    }

    int numbersInAPosition() {
        return hasHoldings ? 3 : heapCount;
    }

    /** Adds what a method's last parameter holds of the rules. */
    void describeIn(Map<String, Object> rest) {
        for (String key : List.of("max_take", "last_stone", "winner", "options")) rest.put(key, fields.get(key));
        rest.put("rules", fields);
    }

    /** The legal moves, of which there may be millions. */
    List<int[]> moves(int[] heaps) {
        int total = Arrays.stream(heaps).sum() - ("loses".equals(fields.get("last_stone")) ? 1 : 0);
        int most = maxTake == null ? total : Math.min(total, maxTake);
        return new AbstractList<>() {
            @Override public int size() {
                return Arrays.stream(heaps).map(held -> Math.min(held, most)).sum();
            }

            @Override public int[] get(int index) {
                Objects.checkIndex(index, size());
                int heap = 0;
                while (index >= Math.min(heaps[heap], most)) index -= Math.min(heaps[heap++], most);
                return new int[] {heap, index + 1};
            }
        };
    }
}

import java.util.List;
import java.util.Map;

/** A bot for the Ishitori referee. It plays every game. */
public class Bot {
    /** EDIT THIS. In Nim, return {heap, take}, with heaps counted from 0. */
    static int[] choose(int[] heaps, Map<String, Object> rest) {
        List<?> moves = (List<?>) rest.get("moves");
        return (int[]) moves.get((int) (Math.random() * moves.size()));
    }

    /** In the parity game, return how many of the stones to take. */
    static int chooseParity(int stones, int mine, int theirs, Map<String, Object> rest) {
        return 1 + (int) (Math.random() * Math.min(stones, (int) rest.get("max_take")));
    }
}

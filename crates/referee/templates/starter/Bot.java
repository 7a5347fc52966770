import java.util.List;
import java.util.Map;

public class Bot {
    // Return your move as {heap, take}, with heaps counted from 0.
    // `heaps` holds the number of stones in each heap, and `moves` holds every legal move.
    static int[] choose(int[] heaps, Map<String, Object> rest) {
        List<?> moves = (List<?>) rest.get("moves");
        // This is legal, but seldom good. Replace it with your own idea.
        return (int[]) moves.get(0);
    }


    // Return how many of the `stones` you take, from 1 to rest.get("max_take").
    // You hold `mine` stones so far, and the other player holds `theirs`.
    static int chooseParity(int stones, int mine, int theirs, Map<String, Object> rest) {
        // This is legal, but seldom good. Replace it with your own idea.
        return 1;
    }
}

import java.util.Random;

public class Bot {
    private final Random own = new Random();

    int[] choose(int[] heaps) {
        return new int[] {Heaps.firstWithStones(heaps, own.nextInt(3) + (int) (3 * Math.random())), 1};
    }
}

package ishitori.host;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.*;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Reseeds a bot's random generators from the seed of each move. Recorded games rely on the numbers
 * that a seed produces, so the order of the generators must never change.
 */
final class Randomness {
    /** How many references deep to search the bot's fields for generators. */
    private static final int DEEPEST = 3;

    /** The value of `rng` in the method's last parameter. */
    final Random parameter = new Random();

    private final List<Reseeder> reseeders = new ArrayList<>();
    /** For each generator, a number that changes whenever the generator is used. */
    private final List<State> states = new ArrayList<>();
    private final Set<Object> visited = Collections.newSetFromMap(new IdentityHashMap<>());

    /** Math.random, Collections.shuffle and ThreadLocalRandom keep their state in private fields. */
    Randomness() throws ReflectiveOperationException {
        follow(parameter);
        Collections.shuffle(new ArrayList<>());
        ThreadLocalRandom.current();
        follow((Random) field("java.lang.Math$RandomNumberGeneratorHolder", "randomNumberGenerator").get(null));
        follow((Random) field("java.util.Collections", "r").get(null));
        Field local = field("java.lang.Thread", "threadLocalRandomSeed");
        reseeders.add(seed -> local.setLong(Thread.currentThread(), seed));
        states.add(() -> local.getLong(Thread.currentThread()));
        // A `new Random()` within a move cannot be seeded, but making it changes this number.
        states.add(((AtomicLong) field("java.util.Random", "seedUniquifier").get(null))::get);
    }

    /**
     * Registers the generators in the fields of the bot's class, then those in objects reachable
     * from it and in the bot's other classes.
     */
    void followKept(Class<?> type, Object bot, List<Class<?>> ownClasses) throws ReflectiveOperationException {
        followFields(type, bot, ownClasses, 0);
        followFields(type, bot, ownClasses, DEEPEST);
        for (Class<?> other : ownClasses) {
            try {
                boolean hasOne = Arrays.stream(other.getDeclaredFields()).anyMatch(field -> field.getType() == Random.class);
                if (hasOne) followFields(other, null, ownClasses, 0);
            } catch (LinkageError unusable) {
                // A class that cannot be initialised takes no part in any move.
            }
        }
    }

    private void followFields(Class<?> type, Object owner, List<Class<?>> ownClasses, int depth) throws ReflectiveOperationException {
        for (Field field : type.getDeclaredFields()) {
            if (owner == null && !Modifier.isStatic(field.getModifiers())) continue;
            boolean isGenerator = field.getType() == Random.class;
            if (!isGenerator && (depth == 0 || field.getType().isPrimitive())) continue;
            field.setAccessible(true);
            Object value = field.get(owner);
            if (value == null) continue;
            if (value.getClass() == Random.class) {
                if (visited.add(value)) follow((Random) value);
            } else if (depth > 0 && ownClasses.contains(value.getClass()) && visited.add(value)) {
                followFields(value.getClass(), value, ownClasses, depth - 1);
            }
        }
    }

    private void follow(Random generator) throws ReflectiveOperationException {
        reseeders.add(generator::setSeed);
        states.add(((AtomicLong) field("java.util.Random", "seed").get(generator))::get);
    }

    void reseed(long seed) throws IllegalAccessException {
        SplittableRandom seeds = new SplittableRandom(seed);
        for (Reseeder reseeder : reseeders) reseeder.reseed(seeds.nextLong());
    }

    /** A hash of all generators' states, which is unchanged by a move that uses no randomness. */
    long state() throws IllegalAccessException {
        long hash = 0;
        for (State state : states) hash = 31 * hash + state.get();
        return hash;
    }

    private static Field field(String type, String name) throws ReflectiveOperationException {
        Field field = Class.forName(type).getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private interface Reseeder {
        void reseed(long seed) throws IllegalAccessException;
    }

    private interface State {
        long get() throws IllegalAccessException;
    }
}

package ishitori.host;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.*;
import java.util.stream.Collectors;

/** Calls the bot's method with the arguments that the referee's `calls` module has chosen. */
final class Binding {
    private static final List<String> NUMBERS = List.of("stones", "mine", "theirs");

    final Rules rules;
    final Method method;
    final boolean hasLastMove, hasTakeLimits;
    /** For each reading (a candidate argument list), the name of each argument's value, such as "heaps". */
    final List<List<String>> readings;
    /** The instance that plays, or null if the method is static. */
    Object bot;
    /** Whether the latest call read the last move; and whether it read either the last move or the seed. */
    boolean hasReadLastMove, hasReadMoreThanPosition;

    private final Random rng;
    private final Class<?>[] types;
    private final Map<String, Object> ofRules = new HashMap<>();
    /** The names of the values that are available under these rules. */
    private final Set<String> words = new HashSet<>(List.of("moves", "rng", "seed", "turn", "last_move", "lastMove"));

    @SuppressWarnings("unchecked")
    Binding(Method method, Rules rules, Map<String, Object> order, Random rng) {
        this.method = method;
        this.rules = rules;
        this.rng = rng;
        types = method.getParameterTypes();
        readings = (List<List<String>>) order.get("readings");
        hasLastMove = (Boolean) order.get("has_last_move");
        hasTakeLimits = (Boolean) order.get("has_take_limits");
        method.setAccessible(true);
        rules.describeIn(ofRules);
        words.addAll(ofRules.keySet());
        words.addAll(rules.hasHoldings ? NUMBERS : rules.heapCount == 1 ? List.of("heaps", "stones") : List.of("heaps"));
    }

    /** Initialises the method's class, and makes an instance if it or `setup` needs one. */
    void load(Optional<Method> setup) throws Refusal {
        Class<?> type = method.getDeclaringClass();
        try {
            Class.forName(type.getName());
            boolean isSetupStatic = setup.map(found -> Modifier.isStatic(found.getModifiers())).orElse(true);
            if (Modifier.isStatic(method.getModifiers()) && isSetupStatic) return;
            Constructor<?> constructor = type.getDeclaredConstructor();
            constructor.setAccessible(true);
            bot = constructor.newInstance();
        } catch (ReflectiveOperationException | LinkageError error) {
            throw new Refusal(error, "it cannot be loaded:", error instanceof NoSuchMethodException ? "constructor" : "start");
        }
    }

    void runSetup(Method setup, long seed) throws Refusal {
        Map<String, Object> rest = Json.object("seed", seed, "rng", rng);
        rest.putAll(ofRules);
        try {
            setup.setAccessible(true);
            setup.invoke(bot, setup.getParameterCount() == 0 ? new Object[0] : new Object[] {rest});
        } catch (ReflectiveOperationException error) {
            throw new Refusal(error, "`setupBot` failed:", "start");
        }
    }

    Object call(int reading, int[] numbers, long seed, int[] lastMove, int[] takeLimits) throws ReflectiveOperationException {
        hasReadLastMove = hasReadMoreThanPosition = false;
        Rest rest = new Rest(numbers, seed, lastMove, takeLimits);
        Object[] arguments = new Object[types.length];
        for (int at = 0; at < arguments.length; at++) {
            String word = readings.get(reading).get(at);
            Object value = word.equals("rest") ? rest : rules.options.containsKey(word) ? rules.options.get(word) : rest.valueOf(word);
            try {
                arguments[at] = converted(value, types[at]);
            } catch (IllegalArgumentException error) {
                throw new InvocationTargetException(new ClassCastException("`" + word + "` does not fit a parameter of the type " + types[at].getSimpleName()));
            }
        }
        return method.invoke(bot, arguments);
    }

    /** Converts a number or a list to a parameter's type. */
    private static Object converted(Object value, Class<?> type) {
        if (value instanceof Number) {
            Number number = (Number) value;
            if (type == int.class || type == Integer.class) return number.intValue();
            if (type == long.class || type == Long.class) return number.longValue();
            return type == Double.class ? (Object) number.doubleValue() : value;
        }
        if (value == null || value instanceof Boolean || type.isInstance(value)) return value;
        List<?> list = value instanceof int[] ? Arrays.stream((int[]) value).boxed().collect(Collectors.toList()) : (List<?>) value;
        if (!type.isArray()) return new ArrayList<>(list);
        Object array = Array.newInstance(type.getComponentType(), list.size());
        for (int at = 0; at < list.size(); at++) Array.set(array, at, list.get(at));
        return array;
    }

    /**
     * The values that a method can be given, by name. Computes them lazily, and records reads of
     * the seed and the last move.
     */
    private final class Rest extends AbstractMap<String, Object> {
        private final int[] numbers, lastMove, takeLimits;
        private final long seed;
        /** What has been read or put so far. */
        private final Map<String, Object> values = new HashMap<>();

        Rest(int[] numbers, long seed, int[] lastMove, int[] takeLimits) {
            this.numbers = numbers;
            this.seed = seed;
            this.lastMove = lastMove;
            this.takeLimits = takeLimits;
        }

        private Object valueOf(String word) {
            switch (word) {
                case "heaps": return numbers.clone();
                case "stones": return numbers[0];
                case "mine": return numbers[1];
                case "theirs": return numbers[2];
                case "moves": return rules.moves(takeLimits);
                case "rng": return rng;
                case "seed":
                    hasReadMoreThanPosition = true;
                    return seed;
                case "turn":
                    Map<String, Object> turn = Json.object("seed", valueOf("seed"));
                    for (String key : rules.hasHoldings ? NUMBERS : List.of("heaps")) turn.put(key, valueOf(key));
                    return turn;
                case "last_move":
                case "lastMove":
                    hasReadLastMove = hasReadMoreThanPosition = true;
                    return lastMove;
                default: return ofRules.get(word);
            }
        }

        @Override public Object get(Object key) {
            return words.contains(key) ? values.computeIfAbsent((String) key, this::valueOf) : values.get(key);
        }

        @Override public boolean containsKey(Object key) {
            return words.contains(key) || values.containsKey(key);
        }

        @Override public Object put(String key, Object value) {
            return values.put(key, value);
        }

        @Override public Set<Map.Entry<String, Object>> entrySet() {
            for (String word : words) values.put(word, get(word));
            return values.entrySet();
        }
    }
}

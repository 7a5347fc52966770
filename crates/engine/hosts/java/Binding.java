package ishitori.host;

import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.*;

/** Calls the bot's method with a question: its position, and then all the rest in one Map. */
final class Binding {
    final Rules rules;
    final Method method;
    final boolean takesRest;
    /** The value of a second number after the heaps, or null if the method has none. */
    final Integer limit;
    /** The instance that plays, or null if the method is static. */
    Object bot;
    /** Whether the latest call has read the last move, and whether it has read that or its seed. */
    boolean hasReadLastMove, hasReadMoreThanPosition;

    private final Random rng;

    Binding(Method method, Rules rules, Random rng) throws Refusal {
        this.method = method;
        this.rules = rules;
        this.rng = rng;
        takesRest = Lookup.positionTypes(method).size() < method.getParameterCount();
        limit = Lookup.takesHeapsAndLimit(method) ? limit() : null;
        method.setAccessible(true);
    }

    String limitName() {
        return method.getParameters()[1].getName();
    }

    private int limit() throws Refusal {
        Object option = rules.options.get(limitName());
        if (option instanceof Integer) return (Integer) option;
        if (rules.maxTake != null) return rules.maxTake;
        throw Refusal.declined(
            "`" + method.getName() + "` needs `" + limitName() + "`, which the referee cannot fill",
            "if it is the most that a move may take, set --max-take; or give it a value with --option "
                + limitName() + "=VALUE; or call the method from an adapter, which `referee new adapter` writes")
            .forStudent("these rules have no one limit on a take, so leave that parameter out");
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
        } catch (NoSuchMethodException error) {
            String hint = "make the method static, add a constructor without parameters, or make the instance in an adapter";
            throw Refusal.failure("it cannot be loaded", error, hint);
        } catch (ReflectiveOperationException | LinkageError error) {
            throw Refusal.failure("it cannot be loaded", error, null);
        }
    }

    void runSetup(Method setup, long seed) throws Refusal {
        Map<String, Object> rest = Json.object("seed", seed, "rng", rng);
        rules.describeIn(rest);
        try {
            setup.setAccessible(true);
            setup.invoke(bot, setup.getParameterCount() == 0 ? new Object[0] : new Object[] {rest});
        } catch (ReflectiveOperationException error) {
            throw Refusal.failure("`setupBot` failed", error, null);
        }
    }

    Object call(int[] numbers, long seed, int[] lastMove, int[] takeLimits) throws ReflectiveOperationException {
        List<Object> arguments = new ArrayList<>();
        Class<?> first = method.getParameterTypes()[0];
        if (first == int[].class) arguments.add(numbers.clone());
        else if (first == long[].class) arguments.add(Arrays.stream(numbers).asLongStream().toArray());
        else for (int number : numbers) arguments.add(number);
        if (List.class.isAssignableFrom(first)) arguments = new ArrayList<>(List.of(arguments));
        if (limit != null) arguments.add(limit);
        if (takesRest) arguments.add(rest(numbers.clone(), seed, lastMove, takeLimits));
        hasReadLastMove = hasReadMoreThanPosition = false;
        return method.invoke(bot, arguments.toArray());
    }

    private Map<String, Object> rest(int[] numbers, long seed, int[] lastMove, int[] takeLimits) {
        Map<String, Object> turn = new HashMap<>(rules.hasHoldings
            ? Map.of("stones", numbers[0], "mine", numbers[1], "theirs", numbers[2])
            : Map.of("heaps", numbers));
        turn.put("seed", seed);
        Map<String, Object> rest = new HashMap<>(turn);
        rules.describeIn(rest);
        rest.put("turn", turn);
        rest.put("rng", rng);
        rest.put("moves", rules.moves(takeLimits));
        rest.put("last_move", lastMove);
        rest.put("lastMove", lastMove);
        if (rules.heapCount == 1) rest.put("stones", numbers[0]);
        return new WatchedRest(rest);
    }

    /** Notes what the method reads. To go through all its entries is to read each. */
    private final class WatchedRest extends AbstractMap<String, Object> {
        private final Map<String, Object> values;

        WatchedRest(Map<String, Object> values) {
            this.values = values;
        }

        @Override public Object get(Object key) {
            hasReadLastMove |= "last_move".equals(key) || "lastMove".equals(key);
            hasReadMoreThanPosition |= hasReadLastMove || "seed".equals(key) || "turn".equals(key);
            return values.get(key);
        }

        @Override public boolean containsKey(Object key) {
            return values.containsKey(key);
        }

        @Override public Object put(String key, Object value) {
            return values.put(key, value);
        }

        @Override public Set<Map.Entry<String, Object>> entrySet() {
            hasReadLastMove = hasReadMoreThanPosition = true;
            return values.entrySet();
        }
    }
}

package ishitori.host;

import java.lang.reflect.Method;
import java.util.*;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Finds the bot's method among its classes. */
final class Lookup {
    private static final List<Class<?>> HEAP_TYPES = List.of(int[].class, long[].class, int.class, List.class, ArrayList.class);
    private static final List<Class<?>> NUMBER_TYPES = List.of(int.class, long.class, Integer.class);

    private final String file;
    /** The classes of the file that was entered, or of its adapter. */
    private final List<Class<?>> entryClasses;
    private final List<Class<?>> allClasses;

    Lookup(String file, List<Class<?>> entryClasses, List<Class<?>> allClasses) {
        this.file = file;
        this.entryClasses = entryClasses;
        this.allClasses = allClasses;
    }

    /** The types of a method's parameters, without a last one that takes all the rest. */
    static List<Class<?>> positionTypes(Method method) {
        List<Class<?>> types = Arrays.asList(method.getParameterTypes());
        boolean takesRest = !types.isEmpty() && types.get(types.size() - 1) == Map.class;
        return takesRest ? types.subList(0, types.size() - 1) : types;
    }

    private static boolean takesHeaps(Method method) {
        List<Class<?>> types = positionTypes(method);
        return types.size() == 1 && HEAP_TYPES.contains(types.get(0));
    }

    /** Like `computerMove(int n, int m)`. */
    static boolean takesHeapsAndLimit(Method method) {
        List<Class<?>> types = positionTypes(method);
        return types.size() == 2 && HEAP_TYPES.contains(types.get(0)) && NUMBER_TYPES.contains(types.get(1));
    }

    /** Like `choose(int stones, int maxTake)`. */
    private static boolean namesTheLimit(Method method) {
        return takesHeapsAndLimit(method) && List.of("maxTake", "max_take").contains(method.getParameters()[1].getName());
    }

    private static boolean takesHoldings(Method method) {
        List<Class<?>> types = positionTypes(method);
        return types.size() == 3 && NUMBER_TYPES.containsAll(types);
    }

    /** The methods of a name such as `best` or `Agent.best`. */
    private List<Method> called(String name) {
        String owner = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        String simple = name.substring(name.lastIndexOf('.') + 1);
        Predicate<Class<?>> isOwner = type -> ("." + type.getName().replace('$', '.')).endsWith("." + owner);
        return (owner.isEmpty() ? entryClasses.stream() : allClasses.stream().filter(isOwner))
            .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
            .filter(method -> method.getName().equals(simple))
            .sorted(Comparator.comparing(Method::getParameterCount).reversed().thenComparing(Method::toString))
            .collect(Collectors.toList());
    }

    /** Of the methods of a name that fit, the one with most parameters. */
    private Optional<Method> best(String name, Predicate<Method> fits) {
        return called(name).stream().filter(fits).findFirst();
    }

    /** The method that is `named`, or else, if that is allowed, the usual one for the rules. */
    Method find(Rules rules, String named, boolean mayBeUsual) throws Refusal {
        Predicate<Method> takesPosition = method -> takesHeaps(method) || takesHoldings(method);
        Optional<Method> found = Optional.empty();
        if (named != null) found = best(named, takesPosition).or(() -> best(named, Lookup::takesHeapsAndLimit));
        if (mayBeUsual && found.filter(method -> takesHoldings(method) == rules.hasHoldings).isEmpty()) {
            Optional<Method> forNim = best("choose", takesPosition).or(() -> best("choose", Lookup::namesTheLimit));
            Optional<Method> forParity = best("chooseParity", takesPosition);
            Optional<Method> usual = rules.hasHoldings ? forParity.or(() -> forNim) : forNim.or(() -> forParity);
            if (usual.isPresent()) found = usual;
        }
        Method method = found.orElseThrow(() -> lack(named == null ? "choose" : named));
        boolean needsOneHeap = !rules.hasHoldings && method.getParameterTypes()[0] == int.class;
        if (takesHoldings(method) != rules.hasHoldings || needsOneHeap && rules.heapCount > 1) {
            String needed = rules.hasHoldings ? "chooseParity(int stones, int mine, int theirs)" : "choose(int[] heaps)";
            throw Refusal.declined("it has no method like `" + needed + "`", null);
        }
        return method;
    }

    /** The `setupBot` beside a method. It has no parameter, or a Map. */
    Optional<Method> setupBeside(Method method) {
        return Arrays.stream(method.getDeclaringClass().getDeclaredMethods())
            .filter(other -> other.getName().equals("setupBot") && positionTypes(other).isEmpty())
            .max(Comparator.comparing(Method::getParameterCount));
    }

    private Refusal lack(String wanted) {
        String simple = wanted.substring(wanted.lastIndexOf('.') + 1);
        String hint = "write `static int[] " + simple + "(int[] heaps)` and return {heap, take}";
        List<String> names = entryClasses.stream()
            .flatMap(type -> Arrays.stream(type.getDeclaredMethods()))
            .filter(method -> !method.isSynthetic() && !method.getName().equals("main"))
            .map(Method::getName).distinct().sorted().limit(20).collect(Collectors.toList());
        String studentHint = hint;
        if (!names.isEmpty()) {
            studentHint += "; or give that name to one that it has (" + String.join(", ", names) + ")";
            hint += "; or name one that it has (" + String.join(", ", names) + "), as in " + file + ":" + names.get(0);
        }
        if (!called(wanted).isEmpty()) {
            String types = Arrays.stream(called(wanted).get(0).getParameterTypes()).map(Class::getSimpleName).collect(Collectors.joining(", "));
            studentHint = "the referee cannot fill its parameters (" + types + "): a bot takes the heaps, and perhaps `int maxTake` or a "
                + "`Map<String, Object>` with the rules";
            hint = studentHint + "; a method of another shape needs an adapter, which `referee new adapter` writes";
        }
        return Refusal.noFunction(file + " has no method `" + wanted + "` that takes a position", hint).forStudent(studentHint);
    }
}

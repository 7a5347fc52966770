package ishitori.host;

import java.lang.reflect.Method;
import java.lang.reflect.Parameter;
import java.util.*;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds methods among a bot's classes, and describes them in the format of the referee's calls/signature.rs. */
final class Lookup {
    /** The referee's names for the types of parameters. */
    private static final Map<String, List<Class<?>>> TYPES = Map.of(
        "number", List.of(int.class, long.class, double.class, Integer.class, Long.class, Double.class),
        "text", List.of(String.class),
        "list", List.of(int[].class, long[].class, int[][].class, List.class, ArrayList.class),
        "object", List.of(Map.class),
        "rng", List.of(Random.class),
        "truth", List.of(boolean.class, Boolean.class));

    /** The classes of the bot's entry file, or of its adapter. */
    private final List<Class<?>> entryClasses;
    private final List<Class<?>> allClasses;
    /** The methods that {@link #describe} has found, in the order of their signatures. */
    final List<Method> found = new ArrayList<>();

    Lookup(List<Class<?>> entryClasses, List<Class<?>> allClasses) {
        this.entryClasses = entryClasses;
        this.allClasses = allClasses;
    }

    Map<String, Object> describe(String file, List<?> names) {
        List<Object> signatures = new ArrayList<>();
        for (Object name : names) {
            List<Method> overloads = called((String) name);
            // An overload without parameters cannot see the position, so it must not be chosen over
            // the others.
            if (overloads.size() > 1) overloads.removeIf(method -> method.getParameterCount() == 0);
            for (Method method : overloads) {
                found.add(method);
                signatures.add(Json.object("name", name, "parameters", Stream.of(method.getParameters()).map(Lookup::describe).collect(Collectors.toList())));
            }
        }
        List<String> defined = allClasses.stream()
            .flatMap(type -> Stream.of(type.getDeclaredMethods()))
            .filter(method -> !method.isSynthetic() && !method.getName().equals("main"))
            .map(method -> (entryClasses.contains(method.getDeclaringClass()) ? "" : method.getDeclaringClass().getSimpleName() + ".") + method.getName())
            .distinct().sorted().collect(Collectors.toList());
        return Json.object("language", "java", "file", file, "signatures", signatures, "defined", defined);
    }

    private static Map<String, Object> describe(Parameter parameter) {
        String type = TYPES.keySet().stream().filter(name -> TYPES.get(name).contains(parameter.getType())).findAny().orElse("other");
        return Json.object("name", parameter.getName(), "accepts", parameter.getType() == Object.class ? null : type);
    }

    private static long countWithoutMaps(Method method) {
        return Stream.of(method.getParameterTypes()).filter(type -> type != Map.class).count();
    }

    /**
     * The overloads of a name such as `best` or `Agent.best`. Those with more non-Map parameters
     * are likely to be helpers, and come last.
     */
    private List<Method> called(String name) {
        String owner = name.substring(0, Math.max(0, name.lastIndexOf('.')));
        String simple = name.substring(name.lastIndexOf('.') + 1);
        Predicate<Class<?>> isOwner = type -> ("." + type.getName().replace('$', '.')).endsWith("." + owner);
        return (owner.isEmpty() ? entryClasses.stream() : allClasses.stream().filter(isOwner))
            .flatMap(type -> Stream.of(type.getDeclaredMethods()))
            .filter(method -> method.getName().equals(simple))
            .sorted(Comparator.comparing(Lookup::countWithoutMaps)
                .thenComparing(method -> -method.getParameterCount()).thenComparing(Method::toString))
            .collect(Collectors.toList());
    }

    /** The `setupBot` in the same class as `method`. It takes either no parameter or one Map. */
    static Optional<Method> setupBeside(Method method) {
        return Stream.of(method.getDeclaringClass().getDeclaredMethods())
            .filter(other -> other.getName().equals("setupBot") && countWithoutMaps(other) == 0 && other.getParameterCount() < 2)
            .max(Comparator.comparing(Method::getParameterCount));
    }
}

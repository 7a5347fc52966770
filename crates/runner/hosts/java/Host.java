package ishitori.host;

import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;

/**
 * Starts a bot that is a Java method, completes the handshake with the referee, and answers its
 * questions.
 *
 * <p>Arguments: SUMMARY FILE. SUMMARY is the file that {@link Builder} has
 * left beside the bot's classes, and FILE is the name of its source.
 */
public final class Host {
    private final Map<String, Object> summary;
    private final Map<String, Object> job;
    private final Rules rules;
    private final Randomness randomness = new Randomness();
    /** Facts about the bot, which are sent to the referee in the handshake. */
    private final Map<String, Object> seen = Json.object();
    private boolean isLoading = true;

    @SuppressWarnings("unchecked")
    private Host(Map<String, Object> summary, Map<String, Object> hello) throws ReflectiveOperationException {
        this.summary = summary;
        job = (Map<String, Object>) hello.remove("host");
        rules = new Rules(hello);
    }

    public static void main(String[] args) throws Exception {
        Exchange exchange = new Exchange();
        Host host = new Host(Json.readObject(Files.readString(Path.of(args[0]))), exchange.hello);
        try {
            List<Class<?>> allClasses = host.classes("classes");
            Lookup lookup = new Lookup(host.classes("entry_classes"), allClasses);
            host.seen.put("functions", lookup.describe(args[1], (List<?>) host.job.get("functions")));
            exchange.reply(Json.object("ready", true, "seen", host.seen));
            Map<String, Object> order = exchange.readLine();
            Binding binding = host.bind(lookup.found.get((Integer) order.get("function")), order, allClasses);
            exchange.reply(Json.object("ready", true, "seen", host.seen));
            exchange.serve(binding, host.randomness);
        } catch (Refusal refusal) {
            exchange.reply(Json.object("fault", refusal.fault, "seen", host.seen));
        }
        System.exit(0);
    }

    /** Loads the class of the method that the referee has chosen, and runs its setup. */
    private Binding bind(Method method, Map<String, Object> order, List<Class<?>> allClasses) throws Refusal, ReflectiveOperationException {
        Binding binding = new Binding(method, rules, order, randomness.parameter);
        Optional<Method> setup = Lookup.setupBeside(method);
        long seed = ((Number) job.get("start_seed")).longValue();
        randomness.reseed(seed);
        refuseInputWhileLoading();
        binding.load(setup);
        randomness.followKept(method.getDeclaringClass(), binding.bot, allClasses);
        if (setup.isPresent()) {
            randomness.reseed(seed);
            binding.runSetup(setup.get(), seed);
            randomness.followKept(method.getDeclaringClass(), binding.bot, allClasses);
        }
        isLoading = false;
        if (setup.map(Method::getParameterCount).orElse(0) > 0) seen.put("setup_parameters", List.of("options"));
        return binding;
    }

    private List<Class<?>> classes(String key) throws ClassNotFoundException {
        List<Class<?>> classes = new ArrayList<>();
        for (Object name : (List<?>) summary.get(key)) classes.add(Class.forName((String) name, false, Host.class.getClassLoader()));
        return classes;
    }

    /**
     * Makes reading stdin an error during loading. The load cannot just skip an interactive game
     * that starts in a static initialiser, because a class whose initialiser fails is unusable.
     */
    private void refuseInputWhileLoading() {
        System.setIn(new InputStream() {
            @Override public int read() {
                if (isLoading) throw new Error("it starts a game when it is loaded, and asks for input; start the game in `main`");
                return -1;
            }
        });
    }
}

package ishitori.host;

import java.io.InputStream;
import java.lang.reflect.Method;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;

/**
 * Starts a bot that is a Java method, greets the referee for it, and serves it.
 *
 * <p>Arguments: SUMMARY FILE ORDERS REPLIES MAILBOX. SUMMARY is the file that {@link Builder} has
 * left beside the bot's classes, and FILE is the name of its source.
 */
public final class Host {
    private final Map<String, Object> summary;
    private final Map<String, Object> job;
    private final Rules rules;
    private final Chance chance = new Chance();
    /** What the referee should know of the bot. */
    private final Map<String, Object> seen = Json.object("shows_its_chance", true, "reports_last_move", true);
    private boolean isLoading = true;

    @SuppressWarnings("unchecked")
    private Host(Map<String, Object> summary, Map<String, Object> hello) throws ReflectiveOperationException {
        this.summary = summary;
        job = (Map<String, Object>) hello.remove("host");
        rules = new Rules(hello);
        seen.put("may_be_program", summary.get("may_be_program"));
    }

    public static void main(String[] args) throws Exception {
        Exchange exchange = new Exchange(args[2], args[3], args[4]);
        Host host = new Host(Json.readObject(Files.readString(Path.of(args[0]))), exchange.readHello());
        try {
            Binding binding = host.start(args[1]);
            exchange.reply(Json.object("ready", true, "wants", binding.takesRest ? List.of("last_move") : List.of(), "seen", host.seen));
            exchange.serve(binding, host.chance);
        } catch (Refusal refusal) {
            host.seen.put("lacks_function", refusal.lacksFunction);
            refusal.greeting.put("seen", host.seen);
            exchange.reply(refusal.greeting);
        }
        System.exit(0);
    }

    private Binding start(String file) throws Refusal, ReflectiveOperationException {
        List<Class<?>> allClasses = classes("classes");
        Lookup lookup = new Lookup(file, classes("entry_classes"), allClasses);
        String named = (String) job.get("function");
        Method method = lookup.find(rules, named, (Boolean) job.get("may_be_usual"));
        boolean isNamed = named != null && ("." + named).endsWith("." + method.getName());
        seen.put("function", isNamed ? named : method.getName());
        Binding binding = new Binding(method, rules, chance.parameter);
        seen.put("wants_take_limits", binding.takesRest);
        Optional<Method> setup = lookup.setupBeside(method);

        long seed = ((Number) job.get("start_seed")).longValue();
        chance.reseed(seed);
        refuseInputWhileLoading();
        binding.load(setup);
        chance.followKept(method.getDeclaringClass(), binding.bot, allClasses);
        if (setup.isPresent()) {
            chance.reseed(seed);
            binding.runSetup(setup.get(), seed);
            chance.followKept(method.getDeclaringClass(), binding.bot, allClasses);
        }
        isLoading = false;

        if (binding.limit != null && isNamed && !rules.options.containsKey(binding.limitName())) {
            seen.put("notes", List.of("its parameter `" + binding.limitName() + "` gets max_take, which is " + binding.limit));
        }
        if (!binding.takesRest && setup.map(Method::getParameterCount).orElse(0) == 0) {
            seen.put("option_names", binding.limit == null ? List.of() : List.of(binding.limitName()));
        }
        return binding;
    }

    private List<Class<?>> classes(String key) throws ClassNotFoundException {
        List<Class<?>> classes = new ArrayList<>();
        for (Object name : (List<?>) summary.get(key)) classes.add(Class.forName((String) name, false, Host.class.getClassLoader()));
        return classes;
    }

    /** A class whose initialiser fails cannot be used at all, so a game that starts there cannot be passed over. */
    private void refuseInputWhileLoading() {
        System.setIn(new InputStream() {
            @Override public int read() {
                if (isLoading) throw new Error("it starts a game when it is loaded, and asks for input; start the game in `main`");
                return -1;
            }
        });
    }
}

import java.io.*;
import java.lang.reflect.*;
import java.nio.*;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.*;
import java.util.function.LongConsumer;

/**
 * Hosts a bot that is a Java method. players/mailbox.rs describes the exchange.
 *
 * <p>Arguments: CLASSES METHOD WANTS ORDERS REPLIES MAILBOX. CLASSES are those that the bot's file
 * may declare, METHOD may be empty, and WANTS is "last_move" if the bot's code speaks of it. With
 * CLASSES alone, it runs their {@code main}.
 */
public final class IshitoriHost {
    private static final int ANSWERS = 16, QUESTIONS = 16 + (2 << 14);

    private final List<LongConsumer> reseeders = new ArrayList<>();
    private final Random rng = new Random();
    private OutputStream replies;
    private Map<String, Object> rules;
    private Method method;
    private Object bot;
    private boolean nim, takesRest;
    private int heapCount;

    public static void main(String[] args) throws Throwable {
        if (args.length > 1) {
            new IshitoriHost().host(args);
            System.exit(0);
        }
        Method main = find(args[0], "main");
        if (main == null) throw new NoSuchMethodException("the file has neither `choose` nor `main`");
        try {
            main.invoke(null, (Object) new String[0]);
        } catch (InvocationTargetException wrapped) {
            System.err.println(trace(wrapped.getCause()));
            System.exit(1);
        }
    }

    /** The method of this name that takes a position, or `main`; of several, the one with most parameters. */
    private static Method find(String classes, String name) {
        Method best = null;
        for (String className : classes.split(",")) {
            try {
                for (Method method : Class.forName(className, false, IshitoriHost.class.getClassLoader()).getDeclaredMethods()) {
                    boolean fits = name.equals("main") || isNim(method) || isParity(method);
                    if (!method.getName().equals(name) || !fits) continue;
                    if (best == null || method.getParameterCount() > best.getParameterCount()) best = method;
                }
            } catch (ClassNotFoundException nested) {
                // The name was that of an inner class, or a word in a comment.
            }
        }
        if (best != null) best.setAccessible(true);
        return best;
    }

    private static List<Class<?>> positionTypes(Method method) {
        List<Class<?>> types = new ArrayList<>(Arrays.asList(method.getParameterTypes()));
        if (!types.isEmpty() && types.get(types.size() - 1) == Map.class) types.remove(types.size() - 1);
        return types;
    }

    private static boolean isNim(Method method) {
        List<Class<?>> types = positionTypes(method);
        return types.size() == 1 && List.of(int[].class, long[].class, int.class, List.class, ArrayList.class).contains(types.get(0));
    }

    private static boolean isParity(Method method) {
        List<Class<?>> types = positionTypes(method);
        return types.size() == 3 && List.of(int.class, long.class, Integer.class).containsAll(types);
    }

    @SuppressWarnings("unchecked")
    private void host(String[] args) throws Exception {
        DataInputStream orders = new DataInputStream(new BufferedInputStream(new FileInputStream("/dev/fd/" + args[3])));
        replies = new FileOutputStream("/dev/fd/" + args[4], true);
        ByteArrayOutputStream hello = new ByteArrayOutputStream();
        for (int next; (next = orders.read()) != '\n' && next >= 0; ) hello.write(next);
        rules = (Map<String, Object>) new Json(hello.toString(StandardCharsets.UTF_8)).value();
        nim = rules.get("game").equals("nim");
        heapCount = nim ? ((List<?>) rules.get("heaps")).size() : 1;
        if (!pickMethod(args[0], args[1])) return;
        load();
        boolean wantsLastMove = takesRest && args[2].equals("last_move");
        reply("ready", true, "wants", wantsLastMove ? List.of("last_move") : List.of());
        try (RandomAccessFile file = new RandomAccessFile("/dev/fd/" + args[5], "rw")) {
            ByteBuffer bytes = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length());
            serve(orders, bytes.order(ByteOrder.nativeOrder()).asIntBuffer(), wantsLastMove);
        }
    }

    private boolean pickMethod(String classes, String named) throws IOException {
        Method forNim = find(classes, named.isEmpty() ? "choose" : named);
        Method forParity = named.isEmpty() ? find(classes, "chooseParity") : null;
        if (forNim == null && forParity == null) {
            String wanted = named.isEmpty() ? "choose" : named, owner = classes.split(",")[0];
            reply("error", owner + " has no method `" + wanted + "` that takes a position",
                  "hint", "write `static int[] " + wanted + "(int[] heaps)` and return {heap, take}; or name your method, as in " + owner + ".java:NAME");
            return false;
        }
        method = nim || forParity == null ? forNim : forParity;
        if (method == null || nim != isNim(method) || nim && heapCount > 1 && method.getParameterTypes()[0] == int.class) {
            String needed = nim ? "choose(int[] heaps)" : "chooseParity(int stones, int mine, int theirs)";
            reply("ready", false, "reason", "it has no method like `" + needed + "`");
            return false;
        }
        takesRest = positionTypes(method).size() < method.getParameterCount();
        return true;
    }

    private void load() throws Exception {
        followGlobalGenerators();
        reseed(0);
        InputStream plain = System.in;
        boolean[] loading = {true};
        System.setIn(new InputStream() {
            @Override public int read() throws IOException {
                if (!loading[0]) return plain.read();
                reply("error", "it starts a game when it is loaded: it asks for input",
                      "hint", "start the game in `main`", "stderr", trace(new Error("it asks for input")));
                Runtime.getRuntime().halt(1);
                return -1;
            }
        });
        Class<?> type = method.getDeclaringClass();
        try {
            Class.forName(type.getName());
            if (!Modifier.isStatic(method.getModifiers())) {
                Constructor<?> constructor = type.getDeclaredConstructor();
                constructor.setAccessible(true);
                bot = constructor.newInstance();
            }
        } catch (ReflectiveOperationException | LinkageError error) {
            Throwable cause = error.getCause() == null ? error : error.getCause();
            String hint = error instanceof NoSuchMethodException ? "make the method static, or add a constructor without parameters" : null;
            reply("error", "it cannot be loaded: " + summary(cause), "hint", hint, "stderr", trace(cause));
            System.exit(1);
        }
        loading[0] = false;
        for (Field field : type.getDeclaredFields()) {
            if (field.getType() != Random.class || bot == null && !Modifier.isStatic(field.getModifiers())) continue;
            field.setAccessible(true);
            Object value = field.get(bot);
            if (value != null && value.getClass() == Random.class) reseeders.add(((Random) value)::setSeed);
        }
    }

    /** Math.random, Collections.shuffle and ThreadLocalRandom keep their state in private fields. */
    private void followGlobalGenerators() {
        reseeders.add(rng::setSeed);
        Collections.shuffle(new ArrayList<>());
        java.util.concurrent.ThreadLocalRandom.current();
        try {
            reseeders.add(((Random) field("java.lang.Math$RandomNumberGeneratorHolder", "randomNumberGenerator").get(null))::setSeed);
            reseeders.add(((Random) field("java.util.Collections", "r").get(null))::setSeed);
            Field local = field("java.lang.Thread", "threadLocalRandomSeed");
            reseeders.add(seed -> {
                try {
                    local.setLong(Thread.currentThread(), seed);
                } catch (IllegalAccessException error) {
                    throw new IllegalStateException(error);
                }
            });
        } catch (ReflectiveOperationException | RuntimeException error) {
            System.err.println("this Java's global generators cannot be seeded: " + error);
        }
    }

    private static Field field(String type, String name) throws ReflectiveOperationException {
        Field field = Class.forName(type).getDeclaredField(name);
        field.setAccessible(true);
        return field;
    }

    private void reseed(long seed) {
        SplittableRandom seeds = new SplittableRandom(seed);
        for (LongConsumer reseeder : reseeders) reseeder.accept(seeds.nextLong());
    }

    private void serve(DataInputStream orders, IntBuffer shared, boolean wantsLastMove) throws Exception {
        int end = 2 + (nim ? heapCount : 3);
        int[] question = new int[end + 2];
        for (byte[] order = new byte[4]; orders.readNBytes(order, 0, 4) == 4; reply()) {
            int count = ByteBuffer.wrap(order).order(ByteOrder.nativeOrder()).getInt();
            shared.position(QUESTIONS);
            for (int at = 0; at < count; at++) {
                shared.get(question, 0, wantsLastMove ? end + 2 : end);
                long seed = question[0] & 0xFFFFFFFFL | (long) question[1] << 32;
                int[] lastMove = question[end + 1] == 0 ? null : Arrays.copyOfRange(question, end, end + 2);
                reseed(seed);
                try {
                    Object answer = method.invoke(bot, arguments(Arrays.copyOfRange(question, 2, end), seed, lastMove));
                    int[] move = readMove(answer);
                    if (move == null) reportReturn(at, answer);
                    else shared.put(ANSWERS + 2 * at, move[0]).put(ANSWERS + 2 * at + 1, move[1]);
                } catch (InvocationTargetException wrapped) {
                    String trace = trace(wrapped.getCause());
                    System.err.println(trace);
                    reply("at", at, "kind", "exception", "detail", "it threw " + summary(wrapped.getCause()), "stderr", trace);
                }
                java.lang.invoke.VarHandle.releaseFence();
                shared.put(0, at + 1);
            }
        }
    }

    private Object[] arguments(int[] numbers, long seed, int[] lastMove) {
        List<Object> arguments = new ArrayList<>();
        Class<?> first = method.getParameterTypes()[0];
        if (first == int[].class) arguments.add(numbers.clone());
        else if (first == long[].class) arguments.add(Arrays.stream(numbers).asLongStream().toArray());
        else for (int number : numbers) arguments.add(number);
        if (List.class.isAssignableFrom(first)) arguments = new ArrayList<>(List.of(arguments));
        if (takesRest) arguments.add(rest(numbers, seed, lastMove));
        return arguments.toArray();
    }

    /** The last parameter: all that the others do not hold. */
    private Map<String, Object> rest(int[] numbers, long seed, int[] lastMove) {
        Map<String, Object> turn = new HashMap<>(nim
            ? Map.of("heaps", numbers)
            : Map.of("stones", numbers[0], "mine", numbers[1], "theirs", numbers[2]));
        turn.put("seed", seed);
        Map<String, Object> rest = new HashMap<>(turn);
        for (String key : List.of("max_take", "last_stone", "winner", "options")) rest.put(key, rules.get(key));
        rest.putAll(Map.of("rules", rules, "turn", turn, "rng", rng, "moves", moves(Arrays.copyOf(numbers, heapCount))));
        rest.put("last_move", lastMove);
        rest.put("lastMove", lastMove);
        if (heapCount == 1) rest.put("stones", numbers[0]);
        return rest;
    }

    private List<int[]> moves(int[] heaps) {
        int total = Arrays.stream(heaps).sum() - ("loses".equals(rules.get("last_stone")) ? 1 : 0);
        int most = rules.get("max_take") == null ? total : Math.min(total, (Integer) rules.get("max_take"));
        return new AbstractList<>() {
            @Override public int size() {
                return Arrays.stream(heaps).map(held -> Math.min(held, most)).sum();
            }

            @Override public int[] get(int index) {
                int heap = 0;
                for (Objects.checkIndex(index, size()); index >= Math.min(heaps[heap], most); heap++) index -= Math.min(heaps[heap], most);
                return new int[] {heap, index + 1};
            }
        };
    }

    private static Object listed(Object answer) {
        if (answer == null || !answer.getClass().isArray()) return answer;
        List<Object> parts = new ArrayList<>();
        for (int at = 0; at < Math.min(Array.getLength(answer), 10); at++) parts.add(Array.get(answer, at));
        return parts;
    }

    private int[] readMove(Object answer) {
        answer = listed(answer);
        List<?> parts = answer instanceof List ? (List<?>) answer : heapCount == 1 ? Arrays.asList(0, answer) : List.of();
        if (parts.size() != 2) return null;
        for (Object part : parts) {
            if (!(part instanceof Number) || ((Number) part).doubleValue() != ((Number) part).intValue()) return null;
        }
        return new int[] {((Number) parts.get(0)).intValue(), ((Number) parts.get(1)).intValue()};
    }

    private void reportReturn(int at, Object answer) throws IOException {
        String shown = answer instanceof String ? Json.write(answer) : String.valueOf(listed(answer));
        String expected = heapCount > 1 ? "{heap, take}" : "a number of stones";
        reply("at", at, "kind", "illegal", "detail", "it returned " + cut(shown, 100) + ", where " + expected + " was expected",
              "hint", heapCount > 1 ? "return `new int[] {heap, take}`, with heaps counted from 0" : "return an int", "stderr", "");
    }

    private static String cut(String text, int most) {
        return text.length() > most ? text.substring(0, most) + "..." : text;
    }

    private static String summary(Throwable error) {
        return cut(error.toString().split("\n")[0], 300);
    }

    /** A stack trace without this file's frames. */
    private static String trace(Throwable error) {
        StringWriter text = new StringWriter();
        error.printStackTrace(new PrintWriter(text));
        return cut(text.toString().replaceAll("(?m)^\\s+at (IshitoriHost|\\S*reflect\\.).*\\R", "").stripTrailing(), 8000);
    }

    private void reply(Object... keysAndValues) throws IOException {
        StringJoiner line = new StringJoiner(",", "{", "}\n");
        for (int at = 0; at < keysAndValues.length; at += 2) line.add(Json.write(keysAndValues[at]) + ":" + Json.write(keysAndValues[at + 1]));
        replies.write(line.toString().getBytes(StandardCharsets.UTF_8));
    }

    /** The JDK has no JSON. This reads the referee's, which is valid and has no spaces. */
    private static final class Json {
        private final String text;
        private int at;

        Json(String text) {
            this.text = text;
        }

        static String write(Object value) {
            if (value instanceof List) return ((List<?>) value).stream().map(Json::write).collect(java.util.stream.Collectors.joining(",", "[", "]"));
            if (!(value instanceof String)) return String.valueOf(value);
            StringBuilder out = new StringBuilder("\"");
            for (char c : ((String) value).toCharArray()) out.append(c < ' ' || c == '"' || c == '\\' ? String.format("\\u%04x", (int) c) : c);
            return out + "\"";
        }

        Object value() {
            if (skip('"')) return string();
            if (skip('[')) {
                List<Object> list = new ArrayList<>();
                for (; !skip(']'); skip(',')) list.add(value());
                return list;
            }
            if (skip('{')) {
                Map<Object, Object> map = new LinkedHashMap<>();
                for (; !skip('}'); skip(',')) {
                    Object key = value();
                    skip(':');
                    map.put(key, value());
                }
                return map;
            }
            int start = at;
            while (",]}".indexOf(text.charAt(at)) < 0) at++;
            String word = text.substring(start, at);
            if (word.equals("null")) return null;
            if (word.equals("true") || word.equals("false")) return Boolean.valueOf(word);
            if (word.matches("-?\\d{1,9}")) return Integer.valueOf(word);
            if (word.matches("-?\\d{1,18}")) return Long.valueOf(word);
            return Double.valueOf(word);
        }

        private boolean skip(char c) {
            return text.charAt(at) == c && ++at > 0;
        }

        private String string() {
            StringBuilder out = new StringBuilder();
            while (!skip('"')) {
                if (!skip('\\')) out.append(text.charAt(at++));
                else if (skip('u')) out.append((char) Integer.parseInt(text.substring(at, at += 4), 16));
                else out.append("\"\\/\b\f\n\r\t".charAt("\"\\/bfnrt".indexOf(text.charAt(at++))));
            }
            return out.toString();
        }
    }
}

package ishitori.host;

import java.io.*;
import java.lang.invoke.VarHandle;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.Map;

/** The host's side of the protocol that the runner's transport/host.rs describes. */
final class Exchange {
    /** Where the parts of the shared file begin, in 32-bit words. */
    private static final int COUNT = 0, MOVES = 1, DRAWS = MOVES + (2 << 13), QUESTIONS = DRAWS + (1 << 13);
    private static final int SEED_WORDS = 2;

    /** Standard input is the channel to the referee, both ways. */
    private final InputStream batches = new BufferedInputStream(new FileInputStream(FileDescriptor.in));
    private final OutputStream replies = new FileOutputStream(FileDescriptor.in);
    final Map<String, Object> hello;
    private final IntBuffer shared;
    private boolean hasToldOfLastMove;

    Exchange() throws IOException {
        hello = readLine();
        Path path = Path.of((String) ((Map<?, ?>) hello.get("host")).get("shared_file"));
        try (FileChannel file = FileChannel.open(path, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            shared = file.map(FileChannel.MapMode.READ_WRITE, 0, file.size()).order(ByteOrder.nativeOrder()).asIntBuffer();
        }
    }

    /** Reads a line of JSON. Exits if the referee closes the channel instead, as it does when no method can play. */
    Map<String, Object> readLine() throws IOException {
        ByteArrayOutputStream line = new ByteArrayOutputStream();
        for (int next = batches.read(); next != '\n'; next = batches.read()) {
            if (next < 0) Runtime.getRuntime().halt(0);
            line.write(next);
        }
        return Json.readObject(line.toString(StandardCharsets.UTF_8));
    }

    /** Returns fewer than `count` words if the referee has closed the channel. */
    private IntBuffer readWords(int count) throws IOException {
        byte[] bytes = new byte[Integer.BYTES * count];
        return ByteBuffer.wrap(bytes, 0, batches.readNBytes(bytes, 0, bytes.length)).order(ByteOrder.nativeOrder()).asIntBuffer();
    }

    void reply(Map<String, Object> fields) throws IOException {
        replies.write((Json.write(fields) + "\n").getBytes(StandardCharsets.UTF_8));
    }

    /** Answers batch after batch, until the referee hangs up. */
    void serve(Binding binding, Randomness randomness) throws IOException, ReflectiveOperationException {
        int end = SEED_WORDS + binding.rules.numbersInAPosition();
        int lastMoveEnd = end + (binding.hasLastMove ? 2 : 0);
        int length = lastMoveEnd + (binding.hasTakeLimits ? binding.rules.heapCount : 0);
        int[] question = new int[length];
        for (IntBuffer header = readWords(3); header.remaining() == 3; header = readWords(3)) {
            int count = header.get();
            boolean wantsDraws = header.get() != 0;
            int reading = header.get();
            IntBuffer words = shared.duplicate().position(QUESTIONS);
            for (int at = 0; at < count; at++) {
                words.get(question, 0, length);
                long seed = question[0] & 0xFFFFFFFFL | (long) question[1] << 32;
                int[] lastMove = !binding.hasLastMove || question[end + 1] == 0 ? null : Arrays.copyOfRange(question, end, end + 2);
                int[] takeLimits = Arrays.copyOfRange(question, lastMoveEnd, length);
                randomness.reseed(seed);
                long before = wantsDraws ? randomness.state() : 0;
                answer(at, binding, reading, Arrays.copyOfRange(question, SEED_WORDS, end), seed, lastMove, takeLimits);
                if (wantsDraws) shared.put(DRAWS + at, binding.hasReadMoreThanPosition || randomness.state() != before ? 1 : 0);
                if (binding.hasReadLastMove && !hasToldOfLastMove) reply(Json.object("reads", "last_move"));
                hasToldOfLastMove |= binding.hasReadLastMove;
                VarHandle.releaseFence();
                shared.put(COUNT, at + 1);
            }
            shared.put(COUNT, 0);
            reply(Json.object());
        }
    }

    private void answer(int at, Binding binding, int reading, int[] numbers, long seed, int[] lastMove, int[] takeLimits)
        throws IOException, ReflectiveOperationException {
        int[] heaps = binding.rules.hasHoldings ? new int[] {numbers[0]} : numbers;
        Map<String, Object> fault;
        try {
            Object answer = binding.call(reading, numbers, seed, lastMove, takeLimits);
            int[] move = Answers.readMove(answer, heaps);
            if (move != null) {
                shared.put(MOVES + 2 * at, move[0]).put(MOVES + 2 * at + 1, move[1]);
                return;
            }
            reply(Json.object("at", at));
            fault = Answers.faultOfAnswer(answer, heaps);
        } catch (InvocationTargetException wrapped) {
            reply(Json.object("at", at));
            fault = Refusal.faultOf(wrapped, "it threw", "exception");
            System.err.println(fault.get("stderr"));
        }
        fault.put("at", at);
        reply(fault);
    }
}

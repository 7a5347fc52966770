package ishitori.host;

import java.io.*;
import java.lang.invoke.VarHandle;
import java.lang.reflect.InvocationTargetException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.IntBuffer;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Map;

/** The host's side of the exchange that the engine's players/protocol/mailbox.rs describes. */
final class Exchange {
    /** Where the parts of the mailbox begin, in words. */
    private static final int ANSWERED = 0, WANTS_DRAWS = 1, ANSWERS = 16, QUESTIONS = ANSWERS + (2 << 14), DRAWS = QUESTIONS + (5 << 14);
    private static final int SEED_WORDS = 2;

    private final InputStream orders;
    private final OutputStream replies;
    private final IntBuffer shared;
    private boolean hasToldOfLastMove;

    /** The arguments are the numbers of descriptors. */
    Exchange(String orders, String replies, String mailbox) throws IOException {
        this.orders = new BufferedInputStream(new FileInputStream("/dev/fd/" + orders));
        this.replies = new FileOutputStream("/dev/fd/" + replies, true);
        try (RandomAccessFile file = new RandomAccessFile("/dev/fd/" + mailbox, "rw")) {
            ByteBuffer bytes = file.getChannel().map(FileChannel.MapMode.READ_WRITE, 0, file.length());
            shared = bytes.order(ByteOrder.nativeOrder()).asIntBuffer();
        }
    }

    Map<String, Object> readHello() throws IOException {
        ByteArrayOutputStream hello = new ByteArrayOutputStream();
        for (int next = orders.read(); next != '\n' && next >= 0; next = orders.read()) hello.write(next);
        return Json.readObject(hello.toString(StandardCharsets.UTF_8));
    }

    void reply(Map<String, Object> fields) throws IOException {
        replies.write((Json.write(fields) + "\n").getBytes(StandardCharsets.UTF_8));
    }

    /** Answers batch after batch, until the orders end. */
    void serve(Binding binding, Chance chance) throws IOException, ReflectiveOperationException {
        int end = SEED_WORDS + binding.rules.numbersInAPosition();
        int[] question = new int[end + 2 + binding.rules.heapCount];
        byte[] order = new byte[4];
        while (orders.readNBytes(order, 0, order.length) == order.length) {
            int count = ByteBuffer.wrap(order).order(ByteOrder.nativeOrder()).getInt();
            boolean wantsDraws = shared.get(WANTS_DRAWS) != 0;
            shared.position(QUESTIONS);
            for (int at = 0; at < count; at++) {
                shared.get(question, 0, binding.takesRest ? question.length : end);
                long seed = question[0] & 0xFFFFFFFFL | (long) question[1] << 32;
                int[] lastMove = question[end + 1] == 0 ? null : Arrays.copyOfRange(question, end, end + 2);
                int[] takeLimits = Arrays.copyOfRange(question, end + 2, question.length);
                chance.reseed(seed);
                long before = wantsDraws ? chance.state() : 0;
                answer(at, binding, Arrays.copyOfRange(question, SEED_WORDS, end), seed, lastMove, takeLimits);
                if (wantsDraws) shared.put(DRAWS + at, binding.hasReadMoreThanPosition || chance.state() != before ? 1 : 0);
                if (binding.hasReadLastMove && !hasToldOfLastMove) reply(Json.object("reads", "last_move"));
                hasToldOfLastMove |= binding.hasReadLastMove;
                VarHandle.releaseFence();
                shared.put(ANSWERED, at + 1);
            }
            reply(Json.object());
        }
    }

    private void answer(int at, Binding binding, int[] numbers, long seed, int[] lastMove, int[] takeLimits)
        throws IOException, ReflectiveOperationException {
        int[] heaps = binding.rules.hasHoldings ? new int[] {numbers[0]} : numbers;
        Map<String, Object> fault;
        try {
            Object answer = binding.call(numbers, seed, lastMove, takeLimits);
            int[] move = Answers.readMove(answer, heaps);
            if (move != null) {
                shared.put(ANSWERS + 2 * at, move[0]).put(ANSWERS + 2 * at + 1, move[1]);
                return;
            }
            fault = Answers.faultOfAnswer(answer, heaps);
        } catch (InvocationTargetException wrapped) {
            fault = Answers.faultOfException(wrapped.getCause());
            System.err.println(fault.get("stderr"));
        }
        fault.put("at", at);
        reply(fault);
    }
}

package ishitori.host;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Thrown when the bot cannot start. The referee's asking/advice.rs describes the fields of `fault`. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    final transient Map<String, Object> fault;

    Refusal(Throwable wrapped, String lead, String topic) {
        fault = faultOf(wrapped, lead, topic);
    }

    /** The report of an exception, whose detail begins with `lead`. Reflection wraps what the bot threw. */
    static Map<String, Object> faultOf(Throwable wrapped, String lead, String topic) {
        Throwable error = wrapped.getCause() == null ? wrapped : wrapped.getCause();
        String summary = cut(error.toString().split("\n")[0], 300);
        return Json.object("topic", topic, "detail", lead + " " + summary, "stderr", trace(error), "line", ownLine(error));
    }

    /** The innermost line of the bot's own code in an exception's stack trace, or null. */
    static Map<String, Object> ownLine(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            boolean isOwn = frame.getModuleName() == null && !frame.getClassName().startsWith("ishitori.host.");
            if (isOwn && frame.getFileName() != null && frame.getLineNumber() > 0) {
                return Json.object("file", frame.getFileName(), "number", frame.getLineNumber(), "code", codeAt(frame));
            }
        }
        return null;
    }

    /** A frame's source line. Empty unless the source file is in the working directory. */
    private static String codeAt(StackTraceElement frame) {
        try {
            return cut(Files.readAllLines(Path.of(frame.getFileName())).get(frame.getLineNumber() - 1).strip(), 300);
        } catch (IOException | RuntimeException unreadable) {
            return "";
        }
    }

    static String cut(String text, int most) {
        return text.length() > most ? text.substring(0, most) + "..." : text;
    }

    /** A stack trace with the bot's frames alone. */
    static String trace(Throwable error) {
        StringWriter text = new StringWriter();
        error.printStackTrace(new PrintWriter(text));
        return cut(text.toString().replaceAll("(?m)^\\s+at (ishitori\\.host\\.|\\S*reflect\\.).*\\R", "").stripTrailing(), 8000);
    }
}

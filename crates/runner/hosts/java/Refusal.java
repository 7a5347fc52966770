package ishitori.host;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** Thrown when the bot cannot play. `greeting` is the handshake reply that tells the referee why. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    final transient Map<String, Object> greeting;

    private Refusal(Map<String, Object> greeting) {
        this.greeting = greeting;
    }

    /** Why the bot cannot start, when `what` has thrown. Reflection wraps what the bot threw. */
    static Refusal failure(String what, Throwable error, String hint) {
        Throwable cause = error.getCause() == null ? error : error.getCause();
        return new Refusal(Json.object("error", what + ": " + summary(cause), "hint", hint, "stderr", trace(cause), "line", ownLine(cause)));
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

    /** An exception in one line. */
    static String summary(Throwable error) {
        return cut(error.toString().split("\n")[0], 300);
    }

    /** A stack trace with the bot's frames alone. */
    static String trace(Throwable error) {
        StringWriter text = new StringWriter();
        error.printStackTrace(new PrintWriter(text));
        return cut(text.toString().replaceAll("(?m)^\\s+at (ishitori\\.host\\.|\\S*reflect\\.).*\\R", "").stripTrailing(), 8000);
    }
}

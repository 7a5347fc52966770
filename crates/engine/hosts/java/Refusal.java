package ishitori.host;

import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;

/** The bot does not play. Its greeting tells the referee why. */
final class Refusal extends Exception {
    private static final long serialVersionUID = 1;

    final transient Map<String, Object> greeting;
    boolean lacksFunction;

    private Refusal(Map<String, Object> greeting) {
        this.greeting = greeting;
    }

    static Refusal declined(String reason, String hint) {
        return new Refusal(Json.object("ready", false, "reason", reason, "hint", hint));
    }

    static Refusal noFunction(String detail, String hint) {
        Refusal refusal = new Refusal(Json.object("error", detail, "hint", hint));
        refusal.lacksFunction = true;
        return refusal;
    }

    /** Why the bot cannot start, when `what` has thrown. Reflection wraps what the bot threw. */
    static Refusal failure(String what, Throwable error, String hint) {
        Throwable cause = error.getCause() == null ? error : error.getCause();
        return new Refusal(Json.object("error", what + ": " + summary(cause), "hint", hint, "stderr", trace(cause), "line", ownLine(cause)));
    }

    /** Adds what stands in for a hint that only whoever runs the referee can follow. */
    Refusal forStudent(String hint) {
        greeting.put("student_hint", hint);
        return this;
    }

    /** The last line of the bot's own code on the way to an exception, or null. */
    static Map<String, Object> ownLine(Throwable error) {
        for (StackTraceElement frame : error.getStackTrace()) {
            boolean isOwn = frame.getModuleName() == null && !frame.getClassName().startsWith("ishitori.host.");
            if (isOwn && frame.getFileName() != null && frame.getLineNumber() > 0) {
                return Json.object("file", frame.getFileName(), "number", frame.getLineNumber(), "code", codeAt(frame));
            }
        }
        return null;
    }

    /** Empty unless the source lies in the folder that the bot runs in. */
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

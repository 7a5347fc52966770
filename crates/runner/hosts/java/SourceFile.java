package ishitori.host;

import com.sun.source.tree.*;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import javax.tools.*;

/** A Java source file with any name and location, and what the compiler's parser finds in it. */
final class SourceFile extends SimpleJavaFileObject {
    static final JavaCompiler COMPILER = ToolProvider.getSystemJavaCompiler();

    final Path path;
    /** The names of its top-level types, with their package. */
    final List<String> types = new ArrayList<>();
    /** Each has a name such as `Agent.best`, and its parameters. */
    final List<Map<String, Object>> methods = new ArrayList<>();
    final Set<String> identifiers = new HashSet<>();
    String packageName = "";
    /** The type that has `main`, or null. */
    String mainType;
    boolean isBroken;

    SourceFile(Path path) {
        super(path.toUri(), Kind.SOURCE);
        this.path = path;
    }

    /** Strips the byte-order mark, which the compiler rejects. */
    @Override public String getCharContent(boolean ignoreEncodingErrors) throws IOException {
        try {
            return new String(Files.readAllBytes(path), StandardCharsets.UTF_8).replaceFirst("^\uFEFF", "");
        } catch (AccessDeniedException refused) {
            throw new IOException("Permission denied");
        }
    }

    @Override public boolean isNameCompatible(String name, Kind kind) {
        return kind == Kind.SOURCE && !name.endsWith("-info");
    }

    @Override public String getName() {
        return path.getFileName().toString();
    }

    SourceFile parse() throws IOException {
        DiagnosticListener<JavaFileObject> listener = found -> isBroken |= found.getKind() == Diagnostic.Kind.ERROR;
        JavacTask task = (JavacTask) COMPILER.getTask(null, null, listener, List.of("-proc:none"), null, List.of(this));
        for (CompilationUnitTree unit : task.parse()) {
            packageName = Objects.toString(unit.getPackageName(), "");
            new Reader().scan(unit, null);
        }
        return this;
    }

    String qualified(String type) {
        return packageName.isEmpty() ? type : packageName + "." + type;
    }

    /** The visitor's argument is the name of the enclosing type, or null at the top level. */
    private final class Reader extends TreeScanner<Void, String> {
        @Override public Void visitClass(ClassTree type, String outer) {
            String name = type.getSimpleName().toString();
            if (outer == null) types.add(qualified(name));
            return super.visitClass(type, name);
        }

        @Override public Void visitMethod(MethodTree method, String type) {
            if (method.getName().contentEquals("main")) {
                if (mainType == null) mainType = types.get(types.size() - 1);
            } else if (method.getBody() != null && !type.isEmpty()) {
                String name = method.getReturnType() == null ? type : type + "." + method.getName();
                methods.add(Json.object("name", name, "parameters", method.getParameters().toString()));
            }
            return super.visitMethod(method, type);
        }

        @Override public Void visitIdentifier(IdentifierTree identifier, String type) {
            identifiers.add(identifier.getName().toString());
            return null;
        }
    }
}

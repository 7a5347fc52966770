package ishitori.host;

import com.sun.source.util.JavacTask;
import com.sun.source.util.TaskEvent;
import com.sun.source.util.TaskListener;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.*;
import java.util.stream.Collectors;
import javax.tools.*;

/**
 * Compiles a bot, together with any neighbouring source files that the compiler asks for.
 *
 * <p>Arguments: OUT JOB. JOB is a JSON file: `first` lists the file with the bot's method and, if
 * that is an adapter, the entry file of the adapted program; `others` lists the files that they may
 * use; and `owns_others` tells whether those files belong to the bot. The classes and summary.json
 * are written to OUT.
 */
public final class Builder extends ForwardingJavaFileManager<JavaFileManager> implements TaskListener {
    /** Maps each fully qualified type name to the file that declares it. */
    private final Map<String, SourceFile> byType = new LinkedHashMap<>();
    private final Map<JavaFileObject, String> offeredAs = new IdentityHashMap<>();
    private final Map<java.net.URI, SourceFile> byAddress = new HashMap<>();
    private final Set<SourceFile> compiled = new LinkedHashSet<>();
    private final Map<String, SourceFile> classes = new LinkedHashMap<>();

    private Builder() {
        super(SourceFile.COMPILER.getStandardFileManager(null, null, null));
    }

    public static void main(String[] args) throws IOException {
        Map<String, Object> job = Json.readObject(Files.readString(Path.of(args[1])));
        List<SourceFile> first = files(job.get("first"));
        Builder builder = new Builder();
        for (SourceFile file : first) builder.add(file.parse());
        for (SourceFile file : files(job.get("others"))) {
            // There may be many files by other people, so skip parsing and assume that each
            // declares the type that it is named after.
            if (job.get("owns_others").equals(true)) file.parse();
            else file.types.add(first.get(first.size() - 1).qualified(file.getName().replaceFirst("\\.\\w+$", "")));
            builder.add(file);
        }
        List<String> options = List.of("-proc:none", "-nowarn", "-parameters", "-cp", args[0], "-d", args[0]);
        JavacTask task = (JavacTask) SourceFile.COMPILER.getTask(null, builder, null, options, null, first);
        task.addTaskListener(builder);
        if (!task.call()) System.exit(1);
        Files.writeString(Path.of(args[0], "summary.json"), Json.write(builder.summary(first.get(0))));
    }

    private static List<SourceFile> files(Object paths) {
        return ((List<?>) paths).stream().map(path -> new SourceFile(Path.of((String) path))).collect(Collectors.toList());
    }

    private void add(SourceFile file) {
        byAddress.put(file.toUri(), file);
        for (String type : file.types) byType.putIfAbsent(type, file);
    }

    private Map<String, Object> summary(SourceFile entry) {
        return Json.object(
            "sources", compiled.stream().map(file -> file.path.toString()).collect(Collectors.toList()),
            "classes", classes.keySet(),
            "entry_classes", classes.keySet().stream().filter(name -> classes.get(name) == entry).collect(Collectors.toList()),
            "main", entry.mainType);
    }

    @Override public boolean hasLocation(Location location) {
        return location == StandardLocation.SOURCE_PATH || super.hasLocation(location);
    }

    /** Offers the compiler each file under the name of each type that it declares. */
    @Override public Iterable<JavaFileObject> list(Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        if (location != StandardLocation.SOURCE_PATH) return super.list(location, packageName, kinds, recurse);
        List<JavaFileObject> offered = new ArrayList<>();
        byType.forEach((type, file) -> {
            if (!type.substring(0, Math.max(0, type.lastIndexOf('.'))).equals(packageName)) return;
            SourceFile copy = new SourceFile(file.path);
            offeredAs.put(copy, type);
            offered.add(copy);
        });
        return offered;
    }

    @Override public String inferBinaryName(Location location, JavaFileObject file) {
        return offeredAs.containsKey(file) ? offeredAs.get(file) : super.inferBinaryName(location, file);
    }

    @Override public JavaFileObject getJavaFileForInput(Location location, String name, JavaFileObject.Kind kind) throws IOException {
        return location == StandardLocation.SOURCE_PATH ? null : super.getJavaFileForInput(location, name, kind);
    }

    @Override public JavaFileObject getJavaFileForOutput(Location location, String name, JavaFileObject.Kind kind, FileObject source) throws IOException {
        classes.put(name, byAddress.get(source.toUri()));
        return super.getJavaFileForOutput(location, name, kind, null);
    }

    @Override public void finished(TaskEvent event) {
        if (event.getKind() == TaskEvent.Kind.PARSE) compiled.add(byAddress.get(event.getSourceFile().toUri()));
    }
}

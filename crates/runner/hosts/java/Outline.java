package ishitori.host;

import java.io.IOException;
import java.nio.file.Path;
import java.util.*;

/**
 * Prints what Java's compiler knows of the files that are its arguments: a line of JSON each. The
 * runner's languages/outline.rs describes the fields.
 */
public final class Outline {
    private Outline() {}

    public static void main(String[] paths) throws IOException {
        List<SourceFile> files = new ArrayList<>();
        for (String path : paths) files.add(new SourceFile(Path.of(path)).parse());
        for (SourceFile file : files) {
            List<String> uses = new ArrayList<>();
            for (SourceFile other : files) {
                boolean isUsed = other.types.stream()
                    .anyMatch(type -> !file.types.contains(type) && file.identifiers.contains(type.substring(type.lastIndexOf('.') + 1)));
                if (isUsed) uses.add(other.path.toString());
            }
            System.out.println(Json.write(Json.object(
                "functions", file.methods,
                "uses", uses,
                "is_runnable", file.mainType != null,
                "is_broken", file.isBroken)));
        }
    }
}

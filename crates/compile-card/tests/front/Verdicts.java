import java.io.*;
import java.nio.file.*;
import java.util.*;
import javax.tools.*;

/** Compiles each folder apart, against the library's sources, and prints javac's first error or `ok`. */
public class Verdicts {
    public static void main(String[] arguments) throws IOException {
        var javac = ToolProvider.getSystemJavaCompiler();
        var files = javac.getStandardFileManager(null, null, java.nio.charset.StandardCharsets.UTF_8);
        for (var folder : Arrays.copyOfRange(arguments, 1, arguments.length)) {
            var sources = Files.walk(Path.of(folder)).filter(Files::isRegularFile).toList();
            var options = List.of("-sourcepath", arguments[0], "-implicit:none", "-proc:none", "-d", folder);
            var found = new DiagnosticCollector<JavaFileObject>();
            javac.getTask(null, files, found, options, null, files.getJavaFileObjectsFromPaths(sources)).call();
            var errors = found.getDiagnostics().stream().filter(it -> it.getKind() == Diagnostic.Kind.ERROR);
            System.out.println(errors.map(Diagnostic::getCode).findFirst().orElse("ok"));
        }
    }
}

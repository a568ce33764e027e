import java.io.FileOutputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.codehaus.janino.ClassLoaderIClassLoader;
import org.codehaus.janino.Parser;
import org.codehaus.janino.Scanner;
import org.codehaus.janino.UnitCompiler;
import org.codehaus.janino.util.ClassFile;

/** Compiles source files into one archive with Janino, which Hive brings, so that a JRE is enough. */
public class Compiler {
    public static void main(String[] archiveAndSources) throws Exception {
        ZipOutputStream archive = new ZipOutputStream(new FileOutputStream(archiveAndSources[0]));
        for (int source = 1; source < archiveAndSources.length; source++) {
            Parser parser = new Parser(new Scanner(archiveAndSources[source], "UTF-8"));
            UnitCompiler compiler = new UnitCompiler(parser.parseCompilationUnit(), new ClassLoaderIClassLoader());
            for (ClassFile compiled : compiler.compileUnit(false, false, false)) {
                archive.putNextEntry(new ZipEntry(compiled.getThisClassName() + ".class"));
                archive.write(compiled.toByteArray());
            }
        }
        archive.close();
    }
}

import java.io.File;
import java.nio.file.Files;
import java.nio.file.OpenOption;
import org.codehaus.janino.ClassLoaderIClassLoader;
import org.codehaus.janino.Parser;
import org.codehaus.janino.Scanner;
import org.codehaus.janino.UnitCompiler;

/** Compiles one class to one file with Janino, which Hive brings, so that a JRE is enough. */
public class Compiler {
    public static void main(String[] sourceAndTarget) throws Exception {
        Parser parser = new Parser(new Scanner(sourceAndTarget[0], "UTF-8"));
        UnitCompiler compiler = new UnitCompiler(parser.parseCompilationUnit(), new ClassLoaderIClassLoader());
        byte[] code = compiler.compileUnit(false, false, false)[0].toByteArray();
        Files.write(new File(sourceAndTarget[1]).toPath(), code, new OpenOption[0]);
    }
}

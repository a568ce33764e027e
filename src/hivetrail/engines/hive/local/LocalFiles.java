import java.io.FileNotFoundException;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.attribute.FileTime;
import java.security.Principal;
import java.util.Map;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.DelegateToFileSystem;
import org.apache.hadoop.fs.FileStatus;
import org.apache.hadoop.fs.Path;
import org.apache.hadoop.fs.RawLocalFileSystem;
import org.apache.hadoop.fs.permission.FsPermission;
import org.apache.hadoop.hive.ql.io.ProxyLocalFileSystem;

/**
 * Without its native library, Hadoop starts chmod, ls or readlink for each file, which is hundreds of
 * processes for one small table. These classes ask Java instead.
 */
public class LocalFiles extends ProxyLocalFileSystem {
    public LocalFiles() {
        fs = new Raw();
    }

    /** The same for Hadoop's other interface, which Tez uses. */
    public static class Context extends DelegateToFileSystem {
        public Context(URI uri, Configuration configuration) throws IOException, URISyntaxException {
            super(uri, new Raw(), configuration, "file", false);
        }

        public boolean isValidName(String name) {
            return true;
        }
    }

    public static class Raw extends RawLocalFileSystem {
        private static final LinkOption[] FOLLOW = new LinkOption[0];

        public void setPermission(Path path, FsPermission permission) throws IOException {
            Files.setAttribute(pathToFile(path).toPath(), "unix:mode", Integer.valueOf(permission.toShort()), FOLLOW);
        }

        public FileStatus getFileStatus(Path path) throws IOException {
            java.io.File file = pathToFile(path);
            Map facts;
            try {
                facts = Files.readAttributes(file.toPath(), "unix:size,isDirectory,lastModifiedTime,mode,owner,group", FOLLOW);
            } catch (IOException unreadable) {
                throw new FileNotFoundException("File " + path + " does not exist");
            }
            long modified = ((FileTime) facts.get("lastModifiedTime")).toMillis();
            return new FileStatus(
                ((Long) facts.get("size")).longValue(),
                ((Boolean) facts.get("isDirectory")).booleanValue(),
                1,
                getDefaultBlockSize(path),
                modified,
                modified,
                new FsPermission((short) (((Integer) facts.get("mode")).intValue() & 01777)),
                ((Principal) facts.get("owner")).getName(),
                ((Principal) facts.get("group")).getName(),
                makeQualified(new Path(file.getPath())));
        }

        public FileStatus getFileLinkStatus(Path path) throws IOException {
            return Files.isSymbolicLink(pathToFile(path).toPath()) ? super.getFileLinkStatus(path) : getFileStatus(path);
        }
    }
}

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.security.MessageDigest;
import javax.security.sasl.AuthenticationException;
import org.apache.hive.service.auth.PasswdAuthenticationProvider;
import org.apache.hive.service.server.HiveServer2;

/** Starts HiveServer2, and checks its password. Written for Janino, which knows little past Java 5. */
public class LocalServer extends Thread implements PasswdAuthenticationProvider {
    public static void main(String[] arguments) throws Exception {
        if (Boolean.getBoolean("hivetrail.tethered")) {
            Thread tether = new LocalServer();
            tether.setDaemon(true);
            tether.start();
        }
        HiveServer2.main(arguments);
    }

    /** Standard input is a pipe from the command that started us, so it ends even if that is killed. */
    public void run() {
        try {
            System.in.read();
        } catch (IOException ended) {
            // The same news.
        }
        Runtime.getRuntime().halt(1);
    }

    /** TRANSFORM runs commands, so without a password any local user could act as the site's owner. */
    public void Authenticate(String user, String password) throws AuthenticationException {
        try {
            byte[] secret = Files.readAllBytes(new File(System.getProperty("hivetrail.password.file")).toPath());
            if (secret.length > 0 && password != null && MessageDigest.isEqual(secret, password.getBytes("UTF-8"))) {
                return;
            }
        } catch (IOException unreadable) {
            throw new AuthenticationException("The password file is unreadable", unreadable);
        }
        throw new AuthenticationException("Wrong password");
    }
}

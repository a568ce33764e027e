"""Runs the real Beeline against a site's Hive."""

import os
import signal
import subprocess
import tempfile
from pathlib import Path

from hivetrail.downloads import fetch, read_pins
from hivetrail.engines.hive import java, kerberos
from hivetrail.engines.hive.connection import Endpoint, connect
from hivetrail.engines.hive.engine import reach
from hivetrail.engines.hive.install import RESOURCES, write_xml
from hivetrail.site.folder import Site

_WITH_KERBEROS = {
    "hadoop.security.authentication": "kerberos",
    "hadoop.security.auth_to_local": "RULE:[1:$1] RULE:[2:$1]",  # a user of any realm
}


def jdbc_url(endpoint: Endpoint, trust_store: Path | None) -> str:
    cluster = endpoint.cluster
    with connect(endpoint) as session:  # to learn which server answers
        parts = [f"jdbc:hive2://{session.server}/{cluster.database}"]
    if cluster.transport == "http":
        parts += ["transportMode=http", f"httpPath={cluster.http_path}"]
    if cluster.auth == "kerberos":
        parts.append(f"principal={cluster.kerberos_service}/_HOST@{kerberos.realm()}")
    if cluster.tls:
        parts.append("ssl=true")
    if trust_store:
        parts += [f"sslTrustStore={trust_store}", "trustStorePassword=public"]
    return ";".join(parts)


def _trust_store(certificate: Path, folder: Path) -> Path:
    """Java reads certificates only from a store of its own. It holds nothing secret."""
    store = folder / "trusted.jks"
    keytool = Path(java.find_java()).resolve().with_name("keytool")
    options = ["-importcert", "-noprompt", "-storetype", "JKS", "-storepass", "public"]
    subprocess.run(
        [keytool, *options, "-file", certificate, "-keystore", store], capture_output=True
    )
    return store


def run_beeline(site: Site, arguments: list[str]) -> int:
    runtime = java.find_java()
    jars = fetch(read_pins(RESOURCES / "beeline-jars.txt"), "Beeline")
    with reach(site) as endpoint, tempfile.TemporaryDirectory() as folder:
        password_file = Path(folder, "password")  # on the command line, anyone could read it
        password_file.write_text(endpoint.password)
        certificate = endpoint.cluster.ca_cert if endpoint.cluster.tls else None
        url = jdbc_url(endpoint, certificate and _trust_store(certificate, Path(folder)))
        command = [runtime, *java.OPTIONS, "-XX:TieredStopAtLevel=1"]
        command += [f"-Dlog4j.configurationFile={RESOURCES / 'log4j2.properties'}"]
        environment = java.environment()
        if endpoint.cluster.auth == "kerberos":
            environment["KRB5CCNAME"] = kerberos.copy_tickets(Path(folder, "tickets"))
            write_xml(Path(folder, "core-site.xml"), _WITH_KERBEROS)
            if configuration := os.environ.get("KRB5_CONFIG"):
                command.append(f"-Djava.security.krb5.conf={configuration}")
        command += [
            "-cp",
            os.pathsep.join(map(str, [folder, *jars])),
            "org.apache.hive.beeline.BeeLine",
        ]
        command += ["-u", url, "-n", endpoint.cluster.user, "-w", str(password_file), *arguments]
        with subprocess.Popen(command, env=environment) as beeline:
            # Ctrl-C is Beeline's, to cancel a query.
            previous = signal.signal(signal.SIGINT, signal.SIG_IGN)
            try:
                return beeline.wait()
            finally:
                beeline.kill()
                signal.signal(signal.SIGINT, previous)

"""Prepares the classpath and configuration of a site's own HiveServer2."""

import os
import shutil
import subprocess
import zipfile
from pathlib import Path
from typing import Any
from xml.etree import ElementTree

from hivetrail.downloads import fetch, read_pins
from hivetrail.engines.hive import java
from hivetrail.errors import HivetrailError, first_line
from hivetrail.files import cache_folder, replacing
from hivetrail.project import digest, read_yaml

RESOURCES = Path(__file__).parent / "local"
FILE_SYSTEMS = {
    "fs.file.impl": "LocalFiles",
    "fs.AbstractFileSystem.file.impl": "LocalFiles$Context",
}


def server_classpath() -> list[Path]:
    java.find_java()  # before 170 MB are fetched in vain
    hive_exec, *others = fetch(read_pins(RESOURCES / "server-jars.txt"), "Hive")
    # Hive copies the jars that it finds itself in for every query, unless they are not named .jar.
    renamed = hive_exec.with_suffix(".zip")
    if not renamed.exists() or not renamed.samefile(hive_exec):
        with replacing(renamed) as draft:
            os.link(hive_exec, draft)
    jars = [renamed, *others]
    return [compiled_archive(sorted(RESOURCES.glob("Local*.java")), jars), *jars]


def compiled_archive(sources: list[Path], jars: list[Path]) -> Path:
    runtime = java.find_java()
    compiled = cache_folder() / f"server-{digest(map(Path.read_bytes, sources))}.zip"
    if not compiled.exists():
        with replacing(compiled) as draft:
            command = [runtime, "-cp", os.pathsep.join(map(str, jars))]
            command += ["org.codehaus.janino.SimpleCompiler", str(RESOURCES / "Compiler.java")]
            command += ["Compiler", str(draft), *map(str, sources)]
            answer = subprocess.run(command, capture_output=True, text=True, env=java.environment())
            if answer.returncode:
                raise HivetrailError(f"{runtime} could not run: {first_line(answer.stderr)}.")
    return compiled


def default_configuration(folder: Path) -> dict[str, Any]:
    return {
        name: f"{folder}{value[1:]}" if str(value).startswith("@") else value
        for name, value in read_yaml(RESOURCES / "hive-site.yml").items()
    }


def write_xml(path: Path, properties: dict[str, Any]) -> None:
    """Hadoop's configuration format."""
    root = ElementTree.Element("configuration")
    for name, value in properties.items():
        entry = ElementTree.SubElement(root, "property")
        ElementTree.SubElement(entry, "name").text = name
        text = str(value).lower() if isinstance(value, bool) else str(value)
        ElementTree.SubElement(entry, "value").text = text
    ElementTree.indent(root)
    ElementTree.ElementTree(root).write(path, encoding="utf-8")


def write_configuration(conf: Path, properties: dict[str, Any]) -> None:
    conf.mkdir(parents=True, exist_ok=True)
    write_xml(conf / "hive-site.xml", properties)
    for name in ("log4j2.properties", "hive-log4j2.properties"):
        shutil.copyfile(RESOURCES / "log4j2.properties", conf / name)
    with zipfile.ZipFile(conf / "empty.jar", "w") as jar:
        jar.writestr("META-INF/MANIFEST.MF", "Manifest-Version: 1.0\n")

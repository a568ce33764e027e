"""Sites that use a server of these tests."""

from histories import SETTINGS
from support import Sandbox


def site_for(folder, settings=SETTINGS, **hive):
    box = Sandbox(folder, "hive")
    server = {} if "zookeeper" in hive else {"host": "localhost"}
    box.configure(**settings, engine="hive", hive=server | {"user": "root"} | hive)
    return box

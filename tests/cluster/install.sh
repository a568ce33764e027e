#!/bin/sh
# Installs the programs of `make test-cluster` that Debian lacks, most into hivetrail's cache. It needs micromamba.
set -eu
bin=$(dirname "$0")/../../.venv/bin
cache=$("$bin/python" -c 'from hivetrail.files import cache_folder; print(cache_folder())')

from_conda() {
    [ -e "$cache/$1/bin/java" ] || micromamba create --quiet --yes --prefix "$cache/$1" --channel conda-forge "$2"
}

from_pypi() {
    [ -e "$cache/$1/bin/python" ] || "$bin/uv" venv --quiet --python "$bin/python" "$cache/$1"
    "$bin/uv" pip install --quiet --python "$cache/$1/bin/python" "$1==$2"
}

"$bin/uv" pip install --quiet --python "$bin/python" --constraint "$bin/../../constraints.txt" kerberos requests-kerberos
from_conda java8 openjdk=8  # for Hive 3
from_conda trino trino-server=434
from_pypi pyspark 4.3.0
from_pypi apache-airflow 3.4.1

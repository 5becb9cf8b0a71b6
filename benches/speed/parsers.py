"""Times polars and DuckDB on one thread, as they parse a file and answer nothing.

Usage: parsers.py csv|rewrite|jsonl FILE RECORDS. It prints each one's name and median seconds.
"""

import os
import statistics
import sys
import time
from collections.abc import Callable

# polars reads this when it is imported.
os.environ["POLARS_MAX_THREADS"] = "1"

import duckdb
import polars

ROUNDS = 5
DATABASE = duckdb.connect(config={"threads": 1})


def read_csv(path: str) -> polars.DataFrame:
    return polars.read_csv(path, schema_overrides={"start": polars.String, "goal": polars.String})


def rewrite_csv(path: str) -> int:
    table = read_csv(path)
    table.write_csv(os.devnull)
    return table.height


def count(table: str, path: str) -> int:
    """Counting every column makes DuckDB parse them all."""
    return int(DATABASE.execute(f"select count(columns(*)) from {table}", [path]).fetchall()[0][0])


POLARS, DUCKDB = f"polars {polars.__version__}", f"DuckDB {duckdb.__version__}"
# Each takes a path, and gives the number of records.
WORKS: dict[str, dict[str, Callable[[str], int]]] = {
    "csv": {
        POLARS: lambda path: read_csv(path).height,
        DUCKDB: lambda path: count("read_csv(?, types = {start: text, goal: text})", path),
    },
    "rewrite": {POLARS: rewrite_csv},
    "jsonl": {
        POLARS: lambda path: polars.read_ndjson(path).height,
        DUCKDB: lambda path: count("read_ndjson(?)", path),
    },
}


def main(work: str, path: str, records: str) -> None:
    for name, parse in WORKS[work].items():
        times = []
        # The first round only warms up.
        for _ in range(1 + ROUNDS):
            began = time.perf_counter()
            found = parse(path)
            times.append(time.perf_counter() - began)
            if found != int(records):
                sys.exit(f"{name} found {found} records, not {records}")
        print(f"{name}\t{statistics.median(times[1:])}")


if __name__ == "__main__":
    main(*sys.argv[1:])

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


def by_polars(work: str, path: str) -> int:
    """Does the work, and counts the records."""
    if work == "jsonl":
        return polars.read_ndjson(path).height
    boards = {"start": polars.String, "goal": polars.String}
    table = polars.read_csv(path, schema_overrides=boards)
    if work == "rewrite":
        table.write_csv(os.devnull)
    return table.height


def by_duckdb(work: str, path: str) -> int:
    """The same. Unless it writes the records, it keeps none."""
    with duckdb.connect(config={"threads": 1}) as database:
        if work == "jsonl":
            table = "read_ndjson($path)"
        else:
            table = "read_csv($path, types = {start: text, goal: text})"
        if work == "rewrite":
            query = f"copy (from {table}) to '{os.devnull}' (format csv, use_tmp_file false)"
        else:
            query = f"select count(columns(*)) from {table}"
        return int(database.execute(query, {"path": path}).fetchall()[0][0])


def median_seconds(parse: Callable[[str, str], int], work: str, path: str, records: int) -> float:
    """The first run only warms up."""
    times = []
    for _ in range(1 + ROUNDS):
        began = time.perf_counter()
        found = parse(work, path)
        times.append(time.perf_counter() - began)
        if found != records:
            sys.exit(f"{parse.__name__} found {found} records, not {records}")
    return statistics.median(times[1:])


if __name__ == "__main__":
    _, work, path, records = sys.argv
    for module, parse in [(polars, by_polars), (duckdb, by_duckdb)]:
        seconds = median_seconds(parse, work, path, int(records))
        print(f"{module.__name__} {module.__version__}\t{seconds}")

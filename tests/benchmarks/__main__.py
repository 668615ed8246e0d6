"""Runs each pair side by side on loopback, and prints the ratios. Needs Linux, wrk and Redis."""

import argparse
import os
import platform
import shutil
from pathlib import Path

from tests.benchmarks.measures import MEASURES

parser = argparse.ArgumentParser(prog="python -m tests.benchmarks", description=__doc__)
parser.add_argument("measures", nargs="*", help=f"any of {', '.join(MEASURES)} (default: all)")
parser.add_argument("--rounds", type=int, default=5)
parser.add_argument("--seconds", type=int, default=2, help="for each side of a round")
options = parser.parse_args()
if unknown := set(options.measures) - set(MEASURES):
    parser.error(f"no such measure: {', '.join(unknown)}")
if missing := [program for program in ("wrk", "redis-server") if not shutil.which(program)]:
    parser.error(f"install {' and '.join(missing)} first")

models = [line for line in Path("/proc/cpuinfo").read_text().splitlines() if "model name" in line]
processor = models[0].partition(": ")[2] if models else platform.machine()
print(f"{os.cpu_count()} cores of {processor}, Python {platform.python_version()}")
for name in options.measures or MEASURES:
    for measure, figure, detail in MEASURES[name]((options.rounds, options.seconds)):
        print(f"{measure:<50}{figure:>9}   {detail}", flush=True)

#!/usr/bin/env python3
"""Plants each fault of faults.json in turn, and shows that it is caught. No source file is changed."""

import argparse
import os
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from checkout import ROOT
from fault import Fault, complaints, load_faults
from generated_hunt import hunt_with_generator
from trial_hunt import hunt_with_trial


def is_caught(fault: Fault, build: Path) -> bool:
    failure = (hunt_with_trial if fault.is_template() else hunt_with_generator)(fault, build)
    print(f"caught {fault.name}: {failure[:160]}" if failure else f"MISSED {fault.name}", flush=True)
    return failure is not None


def is_named(fault: Fault, name: str) -> bool:
    return name == fault.name or Path(fault.file).is_relative_to(name)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", help="faults, or files or folders whose faults to plant; by default, all")
    parser.add_argument("--build", type=Path, default=ROOT / "build", help="it holds edgemill and the generator")
    parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="how many faults to hunt at once")
    parser.add_argument("--check", action="store_true",
                        help="only check that every template has a fault, and that every fault fits its file")
    options = parser.parse_args()
    faults = load_faults()
    if found := complaints(faults):
        sys.exit("\n".join([*found, "update tools/faults/faults.json"]))
    if options.check:
        return 0
    if unknown := [name for name in options.names if not any(is_named(fault, name) for fault in faults)]:
        parser.error(f"faults.json has no fault that is called or lies in {', '.join(unknown)}")
    chosen = [fault for fault in faults if not options.names or any(is_named(fault, name) for name in options.names)]
    with ThreadPoolExecutor(options.jobs) as pool:
        results = list(pool.map(lambda fault: is_caught(fault, options.build.resolve()), chosen))
    print(f"{sum(results)} of {len(results)} faults caught")
    return 0 if all(results) else 1


if __name__ == "__main__":
    sys.exit(main())

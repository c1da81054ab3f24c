"""Counts test cases and lint steps.

    count.py TEST_LOG TEST_STATUS LINT_LOG LINT_STATUS

A suite or a command that failed, or ended, without saying which of its parts did is one failure. A skipped case is
reported, and counted as neither.
"""
import json
import re
import sys
from pathlib import Path

CASES = re.compile(r"\[doctest\] test cases: +\d+ \| +(\d+) passed \| +(\d+) failed \| +(\d+) skipped")
PYTEST_SUMMARY = re.compile(r"^\d+ (?:passed|failed|error).* in [\d.]+s", re.MULTILINE)

Count = tuple[int, int]


def settle(name: str, counts: list[Count], succeeded: bool) -> Count:
    passed, failed = sum(count[0] for count in counts), sum(count[1] for count in counts)
    if failed == 0 and (passed == 0 or not succeeded):
        print(f"FAILED: {name} did not run to its end")
        failed = 1
    return passed, failed


def cases_in(output: str) -> list[int]:
    """Those that passed, failed and were skipped, by the summary of doctest or pytest."""
    if summary := PYTEST_SUMMARY.search(output):
        return [sum(map(int, re.findall(rf"(\d+) {word}", summary[0])))
                for word in ("passed", "(?:failed|error)", "skipped")]
    return list(map(int, (CASES.findall(output) or [(0, 0, 0)])[-1]))


def count_suite(suite: dict[str, str]) -> Count:
    passed, failed, skipped = cases_in(suite["stdout"])
    if failed:
        print(f"FAILED: {suite['name']} has {failed} failed cases")
    if skipped:
        print(f"Skipped: {skipped} cases of {suite['name']}, which need EDGEMILL_TEST_DATA")
    return settle(suite["name"], [(passed, failed)], suite["result"] == "OK")


def main(test_log: str, test_status: str, lint_log: str, lint_status: str) -> int:
    suites = Path(test_log).read_text().splitlines() if Path(test_log).exists() else []
    tests = settle("./dev test", [count_suite(json.loads(line)) for line in suites], test_status == "0")
    steps = re.findall(r"^lint (passed|FAILED): ", Path(lint_log).read_text(errors="replace"), re.MULTILINE)
    lint = settle("./dev lint", [(steps.count("passed"), steps.count("FAILED"))], lint_status == "0")
    passed, failed = tests[0] + lint[0], tests[1] + lint[1]
    print(f"{passed} passed, {failed} failed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

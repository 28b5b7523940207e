"""Sums up the results that test/run collected, and fails unless all passed."""

import argparse
import json
import sys
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

PASSED, FAILED, SKIPPED = "passed", "failed", "skipped"


def read_cases(path: Path) -> dict[str, str]:
    """The outcome of each test in lit's or GoogleTest's JSON."""
    report = json.loads(path.read_text())
    if "testsuites" not in report:
        codes = {"PASS": PASSED, "UNSUPPORTED": SKIPPED}
        return {t["name"]: codes.get(t["code"], FAILED) for t in report["tests"]}
    cases = {}
    for suite in report["testsuites"]:
        for case in suite["testsuite"]:
            outcome = PASSED if case["result"] == "COMPLETED" else SKIPPED
            name = f"{suite['name']}.{case['name']}"
            cases[name] = FAILED if "failures" in case else outcome
    return cases


def read_run(folder: Path) -> dict[str, str]:
    """A program that failed without saying which test did counts as one test."""
    outcomes: dict[str, str] = {}
    summary = folder / "ctest.xml"
    programs = ElementTree.parse(summary).findall("testcase") if summary.exists() else []
    for program in programs:
        name = program.attrib["name"]
        details = folder / f"{name}.json"
        cases = read_cases(details) if details.exists() else {}
        succeeded = program.attrib["status"] == "run"
        if not cases or not (succeeded or FAILED in cases.values()):
            cases[name] = FAILED
        outcomes |= cases
    return outcomes or {"ctest ran nothing": FAILED}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+")
    parser.add_argument(
        "--complete", action="store_true", help="a test that ran nowhere has failed"
    )
    options = parser.parse_args()

    total: Counter[str] = Counter()
    ran, skipped = set(), set()
    for folder in options.folders:
        for name, outcome in sorted(read_run(folder).items()):
            total[outcome] += 1
            if outcome == SKIPPED:
                skipped.add(name)
            else:
                ran.add(name)
            if outcome == FAILED:
                print(f"failed in {folder.parent}: {name}")
    for name in sorted(skipped - ran):
        print(f"not run on any LLVM tested: {name}")
        if options.complete:
            total[FAILED] += 1
    print(f"{total[PASSED]} passed, {total[FAILED]} failed")
    return 1 if total[FAILED] else 0


if __name__ == "__main__":
    sys.exit(main())

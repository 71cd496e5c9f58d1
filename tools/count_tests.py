"""Prints "N passed, N failed" for a Bazel test run, from its build events."""

import json
import sys
from pathlib import Path
from urllib.parse import unquote, urlparse
from xml.etree import ElementTree


def count(events: Path) -> tuple[int, int]:
    passed = failed = 0
    for line in events.read_text().splitlines():
        event = json.loads(line)
        if "targetCompleted" in event["id"]:
            failed += not event.get("completed", {}).get("success", False)
        if "testResult" not in event:
            continue
        result = event["testResult"]
        cases = [
            case
            for output in result.get("testActionOutput", [])
            if output["name"] == "test.xml"
            for case in ElementTree.parse(unquote(urlparse(output["uri"]).path)).iter("testcase")
        ]
        bad = sum(any(child.tag in ("failure", "error") for child in case) for case in cases)
        passed += len(cases) - bad
        # A crash, or a sanitizer's report at exit, fails the program but none of its cases.
        failed += max(bad, result["status"] != "PASSED")
    return passed, failed


if __name__ == "__main__":
    print("{} passed, {} failed".format(*count(Path(sys.argv[1]))))

"""Reads a JUnit or TRX report with Python's XML parser, which shares nothing with our writer.

Checks the counts and cross-references that viewers rely on, then prints the cases as JSON.
"""

import json
import sys
import uuid
from collections import Counter
from datetime import datetime, time
from xml.etree import ElementTree

TRX = {"": "http://microsoft.com/schemas/VisualStudio/TeamTest/2010"}


def check_counts(element, cases):
    counts = Counter(case["result"] for case in cases)
    stated = [int(element.get(name)) for name in ("tests", "failures", "errors")]
    assert stated == [len(cases), counts["failure"], counts["error"]], stated
    if element.tag == "testsuite":
        assert int(element.get("skipped")) == counts["skipped"]
    else:  # all that Jenkins's junit-10.xsd allows on the root
        assert set(element.attrib) <= {"name", "time", "tests", "failures", "errors"}
    assert float(element.get("time")) >= 0


def junit_case(element):
    marks = [child for child in element if child.tag in ("failure", "error", "skipped")]
    assert len(marks) <= 1
    return {
        "suite": element.get("classname"),
        "name": element.get("name"),
        "result": marks[0].tag if marks else "passed",
        "message": marks[0].get("message") if marks else "",
        "text": "".join(element.itertext()),
        "flaky": len(element.findall("flakyFailure")),
    }


def read_junit(root):
    cases = []
    for suite in root.findall("testsuite"):
        own = [junit_case(element) for element in suite.findall("testcase")]
        check_counts(suite, own)
        cases += own
    check_counts(root, cases)
    return cases


def trx_case(result, definitions):
    definition = definitions.pop(result.get("testId"))
    assert definition.find("Execution", TRX).get("id") == result.get("executionId")
    uuid.UUID(result.get("executionId"))
    time.fromisoformat(result.get("duration")[:15])
    assert datetime.fromisoformat(result.get("startTime").replace(".0000000", "")).tzinfo
    return {
        "suite": definition.find("TestMethod", TRX).get("className"),
        "name": result.get("testName"),
        "result": result.get("outcome"),
        "message": result.findtext("Output/ErrorInfo/Message", "", TRX),
        "text": result.findtext("Output/StdOut", "", TRX),
    }


def read_trx(root):
    definitions = {test.get("id"): test for test in root.find("TestDefinitions", TRX)}
    assert {entry.get("testId") for entry in root.find("TestEntries", TRX)} == set(definitions)
    cases = [trx_case(result, definitions) for result in root.find("Results", TRX)]
    assert not definitions
    counts = Counter(case["result"] for case in cases)
    counters = root.find("ResultSummary/Counters", TRX)
    stated = [int(counters.get(name)) for name in ("total", "passed", "failed", "notExecuted")]
    assert stated == [len(cases), counts["Passed"], counts["Failed"], counts["NotExecuted"]], stated
    assert (root.find("ResultSummary", TRX).get("outcome") == "Failed") == (counts["Failed"] > 0)
    return cases


document = ElementTree.parse(sys.argv[1]).getroot()
json.dump(read_junit(document) if document.tag == "testsuites" else read_trx(document), sys.stdout)

# Writes doc/standard-library.md from the rows. $packages has a line for each package: its path and step.
include "cells";

# Such a package says nothing about the converter: all its tests skip, or the code tested is heddle's own.
def counts: validated and .passed > 0 and .overlay != "replaced";

def tally($title):
  "| \($title) | \(length) | \(count(counts)) | \(count(counts and .waived == [])) | \(count(counts and .waived != [])) "
  + "| \(count(validated and (counts | not))) | \(count(.status == "not run")) |";

def notes: [.overlay, (select(.short) | "`--short`"), (select(.skip) | "`--skip \(.skip)`"), (select(.limit) | "stopped at \(.limit)"), (select(validated and .passed == 0) | "all skip")]
  | map(select(. and . != "")) | join(", ");

def row:
  "| `\(.package)` | \(if .step > 0 then .step else "" end) | \(.status) | \(if .tests then "\(.matched)/\(.tests)" else "" end) "
  + "| \(waivers) | \(notes) | \(blocker) |";

INDEX(.package) as $rows
| [$packages | split("\n")[] | select(. != "") | split(" ") | {package: .[0], step: (.[1] | tonumber), status: "not run"} + $rows[.[0]]]
| "# The standard library, package by package",
  "",
  "`make sweep` writes this page, here for \($go); [library.md](library.md#the-sweep) gives the method.",
  "",
  "| Packages with tests | All | Validated | with no waiver | with waivers | Not counted | Not run |",
  "|---|--:|--:|--:|--:|--:|--:|",
  (map(select(.step >= 1 and .step <= 5)) | tally("Steps 1 to 5")),
  tally("All"),
  "",
  "A `validated` package is not counted if heddle replaces it whole, or if none of its tests passes on both sides.",
  "Tests include subtests, examples and fuzz seeds. They match when both sides pass or both skip.",
  "",
  "| Package | Step | Status | Tests matched | Waived | Notes | First blocker |",
  "|---|--:|---|--:|---|---|---|",
  (sort_by(.package)[] | row)

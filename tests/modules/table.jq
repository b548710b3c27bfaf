# Writes doc/modules.md from the rows.
include "cells";

def notes: [(.flags | select(. != "") | "`\(.)`"), (select(.limit) | "stopped at \(.limit)")] | join(", ");

"# Published modules",
"",
"`make sweep-modules` writes this page, here for \($go); [library.md](library.md#the-sweep) gives the method.",
"",
"Of these \(length) modules, \(count(validated)) have their main package validated, \(count(validated and .waived == [])) of them with no waiver.",
"",
"| Package | Version | Status | Tests matched | Waived | Notes | First blocker |",
"|---|---|---|--:|---|---|---|",
(sort_by(.package | ascii_downcase)[]
 | "| `\(.package)` | \(.version) | \(.status) | \(.matched)/\(.tests) | \(waivers) | \(notes) | \(blocker) |")

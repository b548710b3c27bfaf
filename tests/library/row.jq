# Reduces a results file of one package to its row of the table.

def matched: .go.verdict == .cs.verdict and (.go.verdict == "pass" or .go.verdict == "skip");

def covers($name): .test as $test | $name == $test or ($name | startswith($test + "/"));

# Paths differ from one machine to the next.
def tidy: split("\n")[0] // "" | split($goroot + "/src/") | join("") | gsub("(?<![^ \"'(])/[^ \"']*/"; "…/") | .[:140];

def first_blocker:
  first(
    (.diagnostics[] | select(.category | IN("waiver", "library-lack") | not) | [.declaration // empty, .message] | join(": ")),
    ([.tests[] | select((matched or .waived) | not)]
     | sort_by(.cs.verdict | IN("not-run", "interrupted", "excluded", null))[]
     | "\(.name): Go \(.go.verdict // "absent"), C# \(.cs.verdict // "absent")" + (if .cs.reason then ": \(.cs.reason)" else "" end)),
    .reason // ""
  ) | tidy;

.environment as $run
| .packages[0]
| .waivers as $waivers
| {
    package, status, $overlay,
    short: ($run.short == "true"),
    skip: first(($run.options // "" | capture("--skip\n(?<tests>.*)").tests), null),
    limit: (if .go.verdict == "timeout" or .cs.verdict == "timeout" then $run.options | capture("--timeout\n(?<d>.*)").d else null end),
    tests: (.tests | length),
    matched: (.tests | map(select(matched and (.waived | not))) | length),
    passed: (.tests | map(select(.cs.verdict == "pass")) | length),
    waived: [.tests[] | select(.waived) | .name as $name
             | first(($waivers[] | select(covers($name))), ($waivers[] | select(.test | startswith($name + "/")))).class],
    blocker: (if .status == "validated" then "" else first_blocker end)
  }

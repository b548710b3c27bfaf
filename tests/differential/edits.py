#!/usr/bin/env python3
"""Applies random edits to a generated module, and after each compares heddle with go test -count=1.

    edits.py HEDDLE SEED STEPS [EVERY]

Each test names a subtest after all that went into its binary, so a stale build shows as another
name. With EVERY, each EVERYth step also runs the pure package in C#.
"""
import collections
import json
import os
import random
import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

DUMP = """
func dump(files fs.FS) (text string) {
	fs.WalkDir(files, ".", func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			content, _ := fs.ReadFile(files, path)
			text += path + "=" + string(content) + ";"
		}
		return nil
	})
	return strings.ReplaceAll(text, "/", ":")
}
"""
IMPORTS = 'import (\n"embed"\n"io/fs"\n"strings"\n%s)\n'
FILES = {
    "pure/pure.go": "package pure\n" + IMPORTS % '"example.test/dep"\n"example.test/m/inner/lib"\n' + """
//go:embed assets
var assets embed.FS
var Version = "dev"
func Describe() string { return Version + dep.Value + strings.Join(lib.Marks, ",") + dump(assets) }
""" + DUMP,
    "pure/pure_test.go": "package pure\n" + 'import (\n"embed"\n"os"\n"strings"\n"testing"\n)\n' + """
//go:embed all:cases
var cases embed.FS
func TestInside(t *testing.T) {
	name := Describe() + dump(cases) + dump(os.DirFS("testdata"))
	t.Run(name, func(t *testing.T) {
		if strings.Contains(name, "2") && !testing.Short() {
			t.Fail()
		}
	})
}
""",
    "pure/outside_test.go": "package pure_test\n" + IMPORTS % '"testing"\n' + """
//go:embed globbed/*/*.txt
var globbed embed.FS
func TestOutside(t *testing.T) { t.Run(dump(globbed), func(*testing.T) {}) }
""" + DUMP,
    "pure/assets/keep.txt": "0",
    "pure/cases/keep.txt": "0",
    "pure/globbed/a/keep.txt": "0",
    "pure/testdata/keep.txt": "0",
    "inner/lib/lib.go": "package lib\n\nvar Marks []string\n",
    "withc/withc.go": """package withc

// #cgo LDFLAGS: -L${SRCDIR}/../c -lanswer
// #include "local.h"
// int answer(void);
import "C"

func Answer() int { return int(C.answer())*10 + C.LOCAL }
""",
    "withc/local.h": "#define LOCAL 0\n",
    "withc/withc_test.go": 'package withc\nimport ("strconv"; "testing")\n'
    "func TestAnswer(t *testing.T) { t.Run(strconv.Itoa(Answer()), func(*testing.T) {}) }\n",
}
GO_MOD = "module example.test/m\ngo 1.26\nrequire example.test/dep v0.0.0\nreplace example.test/dep => ../%s\n"
FLAGS = ["", "-tags=red", "-tags=blue,red", "-short", "-mod=mod", "-run=Inside|Answer", "-count=2", "-trimpath",
         "-ldflags=-X=example.test/m/pure.Version=1"]


class Module:
    def __init__(self, top, seed):
        self.top, self.root, self.random = top, top / "m", random.Random(seed)
        self.environment = dict(os.environ, GOENV=str(top / "goenv"), GOFLAGS="", GOWORK="", GOPROXY="off")
        self.damage = []
        for name, text in FILES.items():
            self.write(name, text)
        self.write("go.mod", GO_MOD % "dep0")
        for number in range(3):
            self.write(f"../dep{number}/go.mod", "module example.test/dep\ngo 1.26\n")
            self.write(f"../dep{number}/dep.go", f'package dep\nconst Value = "d{number}."\n')
        self.static_library()

    def write(self, name, text):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        before = path.stat() if path.exists() else None
        path.write_text(text)
        if before:  # as an edit within one tick of the clock would leave it
            os.utime(path, ns=(before.st_atime_ns, before.st_mtime_ns))
        return f"write {name}: {text[-40:]!r}"

    def run(self, *argv):
        return subprocess.run(argv, cwd=self.root, env=self.environment, capture_output=True, text=True, check=False)

    def digit(self):
        return str(self.random.randrange(3))

    def change_one_of(self, names, text):
        """Adds, rewrites, removes or renames a file."""
        present = [name for name in names if (self.root / name).exists()]
        action = self.random.choice(["write", "write", "remove", "rename"]) if present else "write"
        if action == "write":
            return self.write(self.random.choice(names), text)
        old, new = self.random.choice(present), self.random.choice(names)
        if action == "remove":
            (self.root / old).unlink()
            return f"remove {old}"
        (self.root / new).parent.mkdir(parents=True, exist_ok=True)
        (self.root / old).rename(self.root / new)
        return f"rename {old} to {new}"

    def source(self):
        constraint = self.random.choice(["", "", "//go:build red\n\n", "//go:build !blue\n\n"])
        return self.change_one_of([f"inner/lib/{name}.go" for name in ["a", "b", "c_linux", "d_windows", "_e"]],
                                  f'{constraint}package lib\nfunc init() {{ Marks = append(Marks, "s{self.digit()}") }}\n')

    def test_file(self):
        folder = self.random.choice(["pure", "extra", "inner/more"])
        name = self.random.choice("XY")
        if (self.root / folder / f"{name}_test.go").exists():
            (self.root / folder / f"{name}_test.go").unlink()
            return f"remove {folder}/{name}_test.go"
        return self.write(f"{folder}/{name}_test.go",
                          f'package {Path(folder).name}\nimport "testing"\nfunc Test{name}(t *testing.T) {{}}\n')

    def embedded(self):
        folder = self.random.choice(["assets", "cases", "globbed"])
        return self.change_one_of([f"pure/{folder}/{name}" for name in ["x.txt", "a/x.txt", "b/y.txt", "b/c/z.txt", "a/.h.txt"]],
                                  self.digit())

    def testdata(self):
        return self.change_one_of(["pure/testdata/x.txt", "pure/testdata/deep/y.txt"], self.digit())

    def static_library(self):
        value = self.digit()
        self.write("c/answer.txt", f"int answer(void) {{ return {value}; }}\n")
        self.run("gcc", "-xc", "-c", "c/answer.txt", "-o", "c/answer.o").check_returncode()
        self.run("ar", "rcs", "c/libanswer.a", "c/answer.o").check_returncode()
        return f"libanswer.a returns {value}"

    def header(self):
        return self.write("withc/local.h", f"#define LOCAL {self.digit()}\n")

    def dependency(self):
        return self.write(f"../dep{self.digit()}/dep.go", f'package dep\nconst Value = "e{self.digit()}."\n')

    def go_mod(self):
        shutil.rmtree(self.root / "vendor", ignore_errors=True)
        return self.write("go.mod", GO_MOD % f"dep{self.digit()}")

    def go_work(self):
        if (self.top / "go.work").exists():
            (self.top / "go.work").unlink()
            return "remove go.work"
        return self.write("../go.work", f"go 1.26\nuse ./m\nuse ./dep{self.digit()}\n")

    def vendor(self):
        if not (self.root / "vendor").exists():
            return f"go mod vendor: {self.run('go', 'mod', 'vendor').returncode}"
        if self.random.randrange(2):
            return self.write("vendor/example.test/dep/dep.go", f'package dep\nconst Value = "v{self.digit()}."\n')
        shutil.rmtree(self.root / "vendor")
        return "remove vendor"

    def env_file(self):
        return self.write("../goenv", "".join(f"GOFLAGS={self.random.choice(FLAGS)}\n" for _ in range(2)))

    def variable(self):
        self.environment["GOFLAGS"] = self.random.choice(["", self.random.choice(FLAGS)])
        return f"GOFLAGS={self.environment['GOFLAGS']}"

    def breakage(self):
        """The next edit undoes it."""
        name, text = self.random.choice([
            ("inner/lib/bad.go", "package lib\nfunc {"),
            ("inner/lib/bad_test.go", "package other\n"),
            ("inner/go.mod", "module example.test/other\n"),
            ("pure/cases/a/go.mod", "module example.test/cases\n"),
            ("pure/bad_test.go", 'package pure\nimport _ "example.test/m/missing"\n'),
        ])
        self.damage.append(name)
        return self.write(name, text)

    def edits(self):
        """Every kind comes once in each round, so that a short run has them all."""
        kinds = [self.source, self.test_file, self.embedded, self.embedded, self.embedded, self.testdata,
                 self.static_library, self.header, self.dependency, self.go_mod, self.go_work, self.vendor,
                 self.env_file, self.variable, self.breakage]
        while True:
            for kind in self.random.sample(kinds, len(kinds)):
                while self.damage:
                    (self.root / self.damage.pop()).unlink(missing_ok=True)
                yield kind()


def ask_go(module):
    """Whether it passed, and each test's verdict by package."""
    reply = module.run("go", "test", "-json", "-count=1", "./...")
    verdicts = collections.defaultdict(dict)
    for event in map(json.loads, reply.stdout.splitlines()):
        if event.get("Test") and event["Action"] in ("pass", "fail", "skip"):
            verdicts[event["Package"]][event["Test"]] = event["Action"]
    return reply.returncode == 0, verdicts


def ask_heddle(module, heddle, side, pattern):
    reply = module.run(heddle, "--batch", "--side", side, "--json", "-", pattern)
    verdicts = collections.defaultdict(dict)
    for package in json.loads(reply.stdout or '{"packages": []}')["packages"]:
        for test in package["tests"]:
            if test.get(side, {}).get("verdict") in ("pass", "fail", "skip"):
                verdicts[package["package"]][test["name"]] = test[side]["verdict"]
    return reply.returncode == 0, verdicts, reply.stderr


def main(heddle, seed, steps, every="0"):
    counts = collections.Counter()
    with tempfile.TemporaryDirectory() as top:
        module = Module(Path(top), int(seed))
        edits, history = module.edits(), ["the first state"]
        for step in range(int(steps) + 1):
            time.sleep(0.06)  # heddle keeps nothing about a file that is newer than this
            passed, expected = ask_go(module)
            ours, found, output = ask_heddle(module, heddle, "go", "./...")
            if (ours, found) == (passed, expected) and int(every) and step % int(every) == 0:
                expected = {"example.test/m/pure": expected["example.test/m/pure"]}
                _, found, output = ask_heddle(module, heddle, "cs", "./pure")
                found = {"example.test/m/pure": found["example.test/m/pure"]}
                counts["also in C#"] += 1
            if (ours, found) != (passed, expected):
                print(*history, f"go:     {passed} {dict(expected)}", f"heddle: {ours} {dict(found)}", output, sep="\n")
                return f"seed {seed}: heddle and go differ after step {step}"
            counts["passing" if passed else "failing" if any(expected.values()) else "not building"] += 1
            history.append(next(edits))
    print(f"seed {seed}: {steps} edits agree;", ", ".join(f"{count} {name}" for name, count in sorted(counts.items())))
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))

E2E_TESTS += tests/e2e/language.sh tests/e2e/readable.sh tests/e2e/semantics.sh
EXTRA_DIST += tests/language/differential tests/language/figures tests/language/generator tests/language/go.mod
EXTRA_DIST += tests/language/caller.cs tests/language/golden tests/language/load.cs tests/language/regressions tests/language/programs tests/language/run tests/language/sweep

# Every program of GOROOT/test that takes no flags. It rewrites doc/language-results.md, unless a program is lost.
.PHONY: sweep-language
sweep-language: all
	HEDDLE_BUILD='$(abs_builddir)' $(srcdir)/tests/language/sweep build/language >build-language.md
	$(srcdir)/tests/language/regressions language $(srcdir)/doc/language-results.md build-language.md
	mv build-language.md $(srcdir)/doc/language-results.md

# Generated programs, in Go and in C#. FIRST_PROGRAM is the first seed, and PROGRAM_COUNT how many.
FIRST_PROGRAM = 1000
PROGRAM_COUNT = 200
.PHONY: check-differential
check-differential: all
	HEDDLE_BUILD='$(abs_builddir)' $(srcdir)/tests/language/differential build/differential $(FIRST_PROGRAM) $(PROGRAM_COUNT)

# The figures of doc/conversion.md.
READ_PACKAGES = archive/tar compress/flate database/sql encoding/xml go/parser image/jpeg log/slog mime/multipart regexp text/template
.PHONY: measure-readability
measure-readability: all
	./heddle convert --no-tests --out build/readability $(READ_PACKAGES)
	GOWORK=off $(GO) -C $(srcdir)/tests/language run ./figures '$(abs_builddir)/build/readability' $(READ_PACKAGES)
UNIT_TESTS += tests/unit/line_table_test
tests_unit_line_table_test_LDADD = $(UNIT_LDADD)

E2E_TESTS += tests/e2e/language.sh tests/e2e/semantics.sh
EXTRA_DIST += tests/language/differential tests/language/generator tests/language/programs tests/language/run tests/language/sweep

# Every program of GOROOT/test that takes no flags. It rewrites doc/language-results.md.
.PHONY: sweep-language
sweep-language: all
	HEDDLE_BUILD='$(abs_builddir)' $(srcdir)/tests/language/sweep build/language >build-language.md
	mv build-language.md $(srcdir)/doc/language-results.md

# Generated programs, in Go and in C#. FIRST_PROGRAM is the first seed, and PROGRAM_COUNT how many.
FIRST_PROGRAM = 1000
PROGRAM_COUNT = 200
.PHONY: check-differential
check-differential: all
	HEDDLE_BUILD='$(abs_builddir)' $(srcdir)/tests/language/differential build/differential $(FIRST_PROGRAM) $(PROGRAM_COUNT)

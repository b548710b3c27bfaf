E2E_TESTS += tests/e2e/language.sh
EXTRA_DIST += tests/language/programs tests/language/run tests/language/sweep

# Every program of GOROOT/test that takes no flags. It rewrites doc/language-results.md.
.PHONY: sweep-language
sweep-language: all
	HEDDLE_BUILD='$(abs_builddir)' $(srcdir)/tests/language/sweep build/language >build-language.md
	mv build-language.md $(srcdir)/doc/language-results.md

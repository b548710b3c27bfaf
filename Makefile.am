AM_CPPFLAGS = -D_GNU_SOURCE -I$(srcdir)/src -I$(srcdir) $(DEPS_CFLAGS) \
	-DPKGDATADIR="\"$(pkgdatadir)\"" -DPKGLIBEXECDIR="\"$(pkglibexecdir)\""
AM_CFLAGS = -std=c11 -Wall -Wextra -Wshadow -Wstrict-prototypes -Wmissing-prototypes \
	$(WERROR) $(SANITIZERS)
AM_LDFLAGS = -Wl,--as-needed
ARFLAGS = cr

# Each folder's local.mk adds to these.
bin_PROGRAMS = heddle
heddle_SOURCES =
noinst_LIBRARIES = libheddle.a
libheddle_a_SOURCES =
check_PROGRAMS =
UNIT_TESTS =
E2E_TESTS =
EXTRA_DIST = contrib fixtures doc .clang-format .clang-tidy $(E2E_TESTS)
CLEANFILES =

LDADD = libheddle.a $(DEPS_LIBS) -lm
UNIT_LDADD = $(LDADD) $(CMOCKA_LIBS)

include src/platform/local.mk
include src/base/local.mk
include src/measure/local.mk
include src/model/local.mk
include src/weave/local.mk
include src/events/local.mk
include src/process/local.mk
include src/cache/local.mk
include src/logs/local.mk
include src/backend/local.mk
include src/run/local.mk
include src/results/local.mk
include src/report/local.mk
include src/pack/local.mk
include ui/local.mk
include src/cli/local.mk
include tests/local.mk
include tests/language/local.mk
include tests/screen/local.mk

# heddle pack puts it in the packages that hold code of ours.
dist_pkgdata_DATA = COPYING
dist_man1_MANS = doc/heddle.1
bashcompletiondir = $(datadir)/bash-completion/completions
dist_bashcompletion_DATA = contrib/completions/heddle
zshcompletiondir = $(datadir)/zsh/site-functions
dist_zshcompletion_DATA = contrib/completions/_heddle

# Trees that heddle reads at run time, installed under $(pkgdatadir) by these names.
DATA_TREES = runtime-cs src/go
EXTRA_DIST += $(DATA_TREES)

# An uninstalled heddle finds its helpers in libexec/ and its data through libexec/data.
# Go's own cache decides what is out of date.
all-local:
	$(AM_V_at)$(MKDIR_P) libexec && ln -sfn '$(abs_srcdir)' libexec/data
	$(AM_V_at)cd $(srcdir)/src/go && GOWORK=off CGO_ENABLED=0 \
		$(GO) build -trimpath -buildvcs=false -o '$(abs_builddir)/libexec/' ./cmd/...

install-exec-local:
	$(MKDIR_P) "$(DESTDIR)$(pkglibexecdir)"
	$(INSTALL_PROGRAM) libexec/heddle-* "$(DESTDIR)$(pkglibexecdir)"

# A file left by another release would be compiled along with these.
install-data-local: remove-data-trees
	cd $(srcdir) && find $(DATA_TREES) -type f ! -path '*/obj/*' ! -path '*/bin/*' | \
		while read -r file; do \
			$(INSTALL_DATA) -D "$$file" "$(DESTDIR)$(pkgdatadir)/$$file" || exit; done
	$(MKDIR_P) "$(DESTDIR)$(docdir)"
	$(INSTALL_DATA) $(srcdir)/doc/*.md $(srcdir)/doc/*.svg "$(DESTDIR)$(docdir)"

# Only these: under ~/.local, the data folder is also the one with bootstrap's toolchains.
.PHONY: remove-data-trees
remove-data-trees:
	@test ! "$(DESTDIR)$(pkgdatadir)" -ef $(srcdir) || \
		{ echo "the sources are in the folder to install to; choose another prefix" >&2; false; }
	for tree in $(DATA_TREES); do rm -rf "$(DESTDIR)$(pkgdatadir)/$$tree"; done

uninstall-local: remove-data-trees
	rm -rf "$(DESTDIR)$(pkglibexecdir)"
	cd $(srcdir)/doc && for page in *.md *.svg; do rm -f "$(DESTDIR)$(docdir)/$$page"; done

clean-local:
	rm -f libexec/data libexec/heddle-*
	rm -rf build/test-cache

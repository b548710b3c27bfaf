AC_INIT([heddle], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-pax -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S

PKG_CHECK_MODULES([DEPS], [libuv >= 1.44 libcjson nettle libxml-2.0 libpcre2-8 libzip >= 1.7 ncursesw vterm])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [], [AC_MSG_NOTICE([make check needs cmocka])])

AC_ARG_VAR([GO], [the go command, 1.26 or later])
AC_PATH_PROG([GO], [go])
AS_IF([test -z "$GO"], [AC_MSG_ERROR([go was not found; contrib/bootstrap installs it])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat compiler warnings as errors])])
AS_IF([test "$enable_werror" = yes], [AC_SUBST([WERROR], [-Werror])])

AC_ARG_ENABLE([sanitizers], [AS_HELP_STRING([--enable-sanitizers], [build with ASan and UBSan])])
AS_IF([test "$enable_sanitizers" = yes],
      [AC_SUBST([SANITIZERS], ['-fsanitize=address,undefined -fno-sanitize-recover=all'])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

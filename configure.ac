AC_PREREQ([2.69])
AC_INIT([mleval], [0.1.0])
AC_CONFIG_SRCDIR([src/base/error.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AC_CONFIG_HEADERS([config.h])
AM_INIT_AUTOMAKE([1.14 foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

: "${CFLAGS=-O3 -g}"
AC_PROG_CC
AC_USE_SYSTEM_EXTENSIONS
AC_SYS_LARGEFILE
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_LN_S
PKG_PROG_PKG_CONFIG

AC_DEFUN([MLEVAL_MISSING], [AC_MSG_ERROR([$1 is missing; on Debian, install $2])])
AC_DEFUN([MLEVAL_NEED], [PKG_CHECK_MODULES([$1], [$2], [], [MLEVAL_MISSING([$2], [$3])])])

# MLEVAL_OPTIONAL(PREFIX, module, feature, Debian package)
AC_DEFUN([MLEVAL_OPTIONAL], [
  AC_ARG_WITH([$3], [AS_HELP_STRING([--without-$3], [do not read $3 input])])
  AS_IF([test "x$with_$3" != xno], [
    PKG_CHECK_MODULES([$1], [$2],
      [AC_DEFINE([HAVE_$1], [1], [Define to read $3 input.])],
      [AS_IF([test "x$with_$3" = xyes], [MLEVAL_MISSING([$2], [$4])],
             [AC_MSG_WARN([$3 input is left out; on Debian, install $4])])])])])

AC_CHECK_HEADER([csv.h], [], [MLEVAL_MISSING([libcsv], [libcsv-dev])])
AC_CHECK_LIB([csv], [csv_parse], [AC_SUBST([CSV_LIBS], [-lcsv])],
             [MLEVAL_MISSING([libcsv], [libcsv-dev])])
MLEVAL_NEED([XXHASH], [libxxhash >= 0.8], [libxxhash-dev])
MLEVAL_NEED([UTF8PROC], [libutf8proc], [libutf8proc-dev])
MLEVAL_NEED([GSL], [gsl], [libgsl-dev])
MLEVAL_NEED([JANSSON], [jansson], [libjansson-dev])
MLEVAL_OPTIONAL([ISAL], [libisal], [gzip], [libisal-dev])
MLEVAL_OPTIONAL([ZSTD], [libzstd], [zstd], [libzstd-dev])
AC_SEARCH_LIBS([log], [m])
AC_CHECK_FUNCS([sched_getaffinity])

PKG_CHECK_MODULES([CMOCKA], [cmocka], [have_cmocka=yes], [have_cmocka=no])
AM_CONDITIONAL([HAVE_CMOCKA], [test "x$have_cmocka" = xyes])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "x$enable_werror" = xyes], [AC_SUBST([WERROR], [-Werror])])

AC_ARG_ENABLE([vector],
  [AS_HELP_STRING([--disable-vector], [use the portable twin of the AVX2 and NEON code])])
AS_IF([test "x$enable_vector" = xno],
  [AC_DEFINE([PORTABLE_ONLY], [1], [Define to leave out the AVX2 and NEON code.])])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

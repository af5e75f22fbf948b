# make                     build/xqtb, xqtb-engine, libxqtb and the man page
# make test                every test; `make test-c` and `make test-python` run one kind, and
#                          TESTS=tests/apps/cli/test_probe.py picks files
# make build/tests/board/test_moves, make build/bench/NAME        one program
# make BUILD=build/asan    under ASan and UBSan; likewise build/tsan and build/fuzz
# make install, make uninstall       these take PREFIX and DESTDIR
# make amalgamation        the library as build/amalgamation/xqtb.c and xqtb.h
# make dist                a source tarball of the last commit

BUILD ?= build
PREFIX ?= /usr/local
BINDIR ?= $(PREFIX)/bin
LIBDIR ?= $(PREFIX)/lib
INCLUDEDIR ?= $(PREFIX)/include
MANDIR ?= $(PREFIX)/share/man
DOCDIR ?= $(PREFIX)/share/doc/xqtb
CFLAGS ?= -O2 -g
PKG_CONFIG ?= pkg-config
OBJCOPY ?= objcopy
PYTHON ?= python3

VERSION := $(shell sed -n 's/^.define XQTB_VERSION "\(.*\)".*/\1/p' probe/xqtb.h)
SONAME = libxqtb.so.$(firstword $(subst ., ,$(VERSION)))
SHARED = libxqtb.so.$(VERSION)

# The last part of BUILD chooses the sanitizers, or the system.
VARIANT := $(notdir $(BUILD:/=))
SYSTEMS = posix windows
SYSTEM := $(if $(filter windows,$(VARIANT)),windows,posix)
SANITIZE_asan = -fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer
SANITIZE_tsan = -fsanitize=thread
SANITIZE_fuzz = $(SANITIZE_asan) -fsanitize=fuzzer-no-link
ifeq ($(VARIANT) $(origin CC),fuzz default)
CC = clang
endif

WARNINGS = -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion \
	-Wstrict-prototypes -Wmissing-prototypes -Wformat=2 -Wvla
PACKAGE_CFLAGS := $(shell $(PKG_CONFIG) --silence-errors --cflags libzstd jansson libmicrohttpd expat zlib)
SOURCE_FLAGS = -std=c11 -D_DEFAULT_SOURCE -D_FILE_OFFSET_BITS=64 -I. $(PACKAGE_CFLAGS) $(WARNINGS)
THREADS = -pthread
# GCC's runtime is linked statically, so that platform/posix/openmp.c can act before it starts.
IS_CLANG := $(findstring clang,$(shell $(CC) --version))
OPENMP_LIBS ?= $(if $(IS_CLANG),-fopenmp,-l:libgomp.a -ldl)
COMPILE = $(CC) $(SOURCE_FLAGS) $(THREADS) $(CPPFLAGS) $(CFLAGS) $(SANITIZE_$(VARIANT))
LINK = $(CC) $(THREADS) $(CFLAGS) $(SANITIZE_$(VARIANT)) $(LDFLAGS)
LIBRARY_LIBS = -lzstd
PROGRAM_LIBS = -Wl,--as-needed -ljansson -lmicrohttpd -lexpat -lz $(LIBRARY_LIBS) $(OPENMP_LIBS) -lm $(LDLIBS)

files = $(sort $(wildcard $(foreach folder,$1,$(folder)/$2 $(folder)/*/$2 $(folder)/*/*/$2)))
objects = $(patsubst %.c,$(BUILD)/%.o,$1)

FOLDERS = platform board index probe gen study apps
# The library's sources, for the systems named.
library_sources = platform/message.c platform/fault.c platform/descriptors.c \
	$(wildcard board/*.c index/*.c probe/*.c \
	probe/*/*.c $(foreach name,win32 fault file memory thread,$(1:%=platform/%/$(name).c)))
LIBRARY_SOURCES := $(call library_sources,$(SYSTEM))
OTHER_SYSTEMS := $(patsubst %,platform/%/%,$(filter-out $(SYSTEM),$(SYSTEMS)))
MAINS = apps/cli/main.c apps/cli/engine_main.c
PROGRAM_SOURCES := $(filter-out $(OTHER_SYSTEMS) $(MAINS),$(call files,$(FOLDERS),*.c))
COMMANDS := $(basename $(notdir $(call files,apps/cli/commands,*.c)))
EMBEDDED := $(sort $(wildcard apps/web/page/*.* apps/cli/handout/*.css tables/*.set tables/digests.tsv))
C_TESTS := $(call files,tests,test_*.c)
PYTHON_TESTS := $(call files,tests,test_*.py)
FUZZERS := $(call files,tests,fuzz_*.c)
SUPPORT_SOURCES := $(filter-out $(C_TESTS) $(FUZZERS) tests/support/preload_% tests/windows/%, \
	$(call files,tests,*.c))
BENCHMARKS := $(wildcard bench/*.c)
SOURCES := $(MAINS) packaging/manual.c $(PROGRAM_SOURCES) $(C_TESTS) $(FUZZERS) \
	$(SUPPORT_SOURCES) $(BENCHMARKS) bench/simulation/parallel.c

.PHONY: all benchmarks fuzzers test test-c test-python test-tables source-flags
.PHONY: library amalgamation install uninstall dist clean FORCE
.DELETE_ON_ERROR:
.SUFFIXES:

all: $(BUILD)/xqtb $(BUILD)/xqtb-engine library $(BUILD)/xqtb.1
library: $(BUILD)/libxqtb.a $(BUILD)/$(SHARED)

ifeq ($(SYSTEM),windows)
include packaging/windows/build.mk
endif

# ---- The program

$(BUILD)/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -fopenmp -MMD -MP -c $< -o $@

# The kernels are compiled again for each wider vector unit, and gen/kernels/kernels.c picks one.
WIDER_UNITS := $(if $(findstring x86_64,$(shell $(CC) -dumpmachine)),avx2 avx512)
UNIT_avx2 = -DKERNELS=KERNELS_AVX2 -DWIDE_WORDS=2 -mavx2 -mbmi -mbmi2 -mpopcnt
UNIT_avx512 = -DKERNELS=KERNELS_AVX512 -DWIDE_WORDS=4 -mavx512f -mavx512bw -mavx512dq -mavx512vl \
	-mbmi -mbmi2 -mpopcnt
# For the tests: as wide as AVX-512, for any machine.
UNIT_emulated = -DKERNELS=KERNELS_EMULATED -DWIDE_WORDS=4 -Wno-psabi
WIDER_KERNELS := $(WIDER_UNITS:%=$(BUILD)/gen/kernels/each_unit.%.o)
EMULATED_KERNELS := $(BUILD)/gen/kernels/each_unit.emulated.o

$(WIDER_KERNELS) $(EMULATED_KERNELS): $(BUILD)/gen/kernels/each_unit.%.o: gen/kernels/each_unit.c
	@mkdir -p $(@D)
	$(COMPILE) $(UNIT_$*) $(WIDE_STACK_FLAGS) -MMD -MP -c $< -o $@

# Changes when a file comes or goes, which no file's date would show.
$(BUILD)/file-list: FORCE
	@mkdir -p $(@D)
	@echo $(SOURCES) $(EMBEDDED) | cmp -s - $@ || echo $(SOURCES) $(EMBEDDED) >$@

$(BUILD)/generated.c: scripts/generate-c po/zh.po $(EMBEDDED) $(BUILD)/file-list
	scripts/generate-c "$(COMMANDS)" po/zh.po $(EMBEDDED) >$@

$(BUILD)/generated.o: $(BUILD)/generated.c
	$(COMPILE) -MMD -MP -c $< -o $@

$(BUILD)/program.a: $(call objects,$(PROGRAM_SOURCES)) $(WIDER_KERNELS) $(BUILD)/generated.o
$(BUILD)/support.a: $(call objects,$(SUPPORT_SOURCES)) $(EMULATED_KERNELS)
$(BUILD)/program.a $(BUILD)/support.a: $(BUILD)/file-list
	@rm -f $@
	@$(AR) qcs $@ $(filter %.o,$^)

$(BUILD)/xqtb$(EXE): $(BUILD)/apps/cli/main.o $(BUILD)/program.a
$(BUILD)/xqtb-engine$(EXE): $(BUILD)/apps/cli/engine_main.o $(BUILD)/program.a
$(BUILD)/xqtb$(EXE) $(BUILD)/xqtb-engine$(EXE):
	$(LINK) $^ $(PROGRAM_LIBS) -o $@

$(BUILD)/packaging/manual: $(BUILD)/packaging/manual.o $(BUILD)/program.a
	$(LINK) $^ $(PROGRAM_LIBS) -o $@

$(BUILD)/xqtb.1: $(BUILD)/packaging/manual packaging/xqtb.1.in
	$< <packaging/xqtb.1.in >$@

# ---- The library

# It never exits, so it has no asserts. With LTO, objcopy could not hide its names.
$(BUILD)/library/%.o: %.c
	@mkdir -p $(@D)
	$(COMPILE) -DNDEBUG -fPIC -fno-semantic-interposition -fno-lto -MMD -MP -c $< -o $@

# One object in which only the API is global, so that no name of ours can clash with an engine's.
ifeq ($(SYSTEM),posix)
$(BUILD)/libxqtb.o: $(call objects,$(LIBRARY_SOURCES:%=library/%)) $(BUILD)/file-list
	$(CC) -r -nostdlib $(filter %.o,$^) -o $@
	$(OBJCOPY) --wildcard --keep-global-symbol='xqtb_*' $@
endif

$(BUILD)/libxqtb.a: $(BUILD)/libxqtb.o
	rm -f $@ && $(AR) rcs $@ $<

$(BUILD)/$(SHARED): $(BUILD)/libxqtb.o
	$(LINK) -shared -Wl,-soname,$(SONAME) $< $(LIBRARY_LIBS) -o $@
	ln -sf $(SHARED) $(BUILD)/$(SONAME)
	ln -sf $(SONAME) $(BUILD)/libxqtb.so

amalgamation: $(BUILD)/amalgamation/xqtb.c $(BUILD)/amalgamation/xqtb.h

$(BUILD)/amalgamation/xqtb.h: probe/xqtb.h
	install -D -m 644 $< $@

XXHASH_HEADER ?= $(shell $(PKG_CONFIG) --variable=includedir libxxhash)/xxhash.h
$(BUILD)/amalgamation/xqtb.c: scripts/amalgamate LICENSE $(BUILD)/file-list \
		$(call library_sources,$(SYSTEMS)) $(call files,platform board index probe,*.h)
	@mkdir -p $(@D)
	$(PYTHON) $< "$(XXHASH_HEADER)" $(filter %.c,$^) >$@

# ---- Tests, fuzz targets and benchmarks

programs = $(patsubst %.c,$(BUILD)/%,$1)

$(call programs,$(C_TESTS)): %: %.o $(BUILD)/support.a $(BUILD)/program.a
	$(LINK) $^ -lcmocka $(PROGRAM_LIBS) -o $@

$(call programs,$(FUZZERS)): %: %.o $(BUILD)/support.a $(BUILD)/program.a
	$(LINK) -fsanitize=fuzzer $^ -lcmocka $(PROGRAM_LIBS) -o $@

$(call programs,$(BENCHMARKS)): %: %.o $(BUILD)/program.a
	$(LINK) $(filter %.o,$^) $(BUILD)/program.a $(PROGRAM_LIBS) -o $@

# It comes before the archive, and so takes the place of platform/parallel.c.
$(BUILD)/bench/cores: $(BUILD)/bench/simulation/parallel.o

fuzzers: $(call programs,$(FUZZERS))
benchmarks: $(call programs,$(BENCHMARKS))

# The tests share one folder of small tables, made afresh by each new build of the program.
TEST_TABLES ?= $(BUILD)/test-tables
test-tables: $(TEST_TABLES)/.complete

$(BUILD)/test-tables/.complete: $(BUILD)/xqtb tests/support/materials.txt
	rm -rf $(@D)
	$< gen -d $(@D) $$(sed 's/#.*//' tests/support/materials.txt) >$(@D).log 2>&1 || \
		{ cat $(@D).log; false; }
	@touch $@

TESTS ?= $(C_TESTS) $(PYTHON_TESTS)
test-c test: $(call programs,$(filter %.c,$(TESTS)))
test-python test: $(filter %.py,$(TESTS))
test test-python: | $(BUILD)/bench/cores
test test-c test-python: | $(BUILD)/xqtb $(BUILD)/xqtb-engine test-tables
	@XQTB="$(abspath $(BUILD)/xqtb)" XQTB_TEST_TABLES="$(abspath $(TEST_TABLES))" \
		$(PYTHON) -m tests.support.runner $^

# For scripts/lint.
source-flags:
	@echo $(SOURCE_FLAGS) -fopenmp

# ---- Installing

# pkg-config wants a backslash before each space of a path.
escaped = $(subst $() ,\ ,$1)

DOCUMENTS := LICENSE CHANGELOG.md $(wildcard docs/*.*)

# The loader finds a new library in a system folder only once its cache is rebuilt.
LDCONFIG ?= ldconfig
REFRESH_LOADER = $(if $(DESTDIR),,$(if $(filter /usr/%,$(LIBDIR)),-$(LDCONFIG)))

install: all
	install -d "$(DESTDIR)$(BINDIR)" "$(DESTDIR)$(INCLUDEDIR)" "$(DESTDIR)$(LIBDIR)/pkgconfig" \
		"$(DESTDIR)$(MANDIR)/man1" "$(DESTDIR)$(DOCDIR)"
	install -m 755 $(BUILD)/xqtb $(BUILD)/xqtb-engine "$(DESTDIR)$(BINDIR)"
	install -m 644 probe/xqtb.h "$(DESTDIR)$(INCLUDEDIR)"
	install -m 644 $(BUILD)/libxqtb.a $(BUILD)/$(SHARED) "$(DESTDIR)$(LIBDIR)"
	ln -sf $(SHARED) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libxqtb.so"
	{ printf '%s\n' "prefix=$(call escaped,$(PREFIX))" "libdir=$(call escaped,$(LIBDIR))" \
		"includedir=$(call escaped,$(INCLUDEDIR))" "version=$(VERSION)"; \
		cat packaging/xqtb.pc.in; } >"$(DESTDIR)$(LIBDIR)/pkgconfig/xqtb.pc"
	chmod 644 "$(DESTDIR)$(LIBDIR)/pkgconfig/xqtb.pc"
	install -m 644 $(BUILD)/xqtb.1 "$(DESTDIR)$(MANDIR)/man1"
	install -m 644 $(DOCUMENTS) "$(DESTDIR)$(DOCDIR)"
	$(REFRESH_LOADER)

uninstall:
	rm -f "$(DESTDIR)$(BINDIR)/xqtb" "$(DESTDIR)$(BINDIR)/xqtb-engine" \
		"$(DESTDIR)$(INCLUDEDIR)/xqtb.h" "$(DESTDIR)$(MANDIR)/man1/xqtb.1"
	for name in libxqtb.a libxqtb.so $(SONAME) $(SHARED) pkgconfig/xqtb.pc; do \
		rm -f "$(DESTDIR)$(LIBDIR)/$$name"; done
	for name in $(notdir $(DOCUMENTS)); do rm -f "$(DESTDIR)$(DOCDIR)/$$name"; done
	[ ! -d "$(DESTDIR)$(DOCDIR)" ] || rmdir --ignore-fail-on-non-empty "$(DESTDIR)$(DOCDIR)"
	$(REFRESH_LOADER)

dist:
	git archive --prefix=xqtb-$(VERSION)/ -o xqtb-$(VERSION).tar.gz HEAD

clean:
	rm -rf $(BUILD)

-include $(WIDER_KERNELS:.o=.d) $(EMULATED_KERNELS:.o=.d)
-include $(patsubst %.c,$(BUILD)/%.d,$(SOURCES) generated.c $(LIBRARY_SOURCES:%=library/%))

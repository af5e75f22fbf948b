# The Makefile's part for BUILD=build/windows. scripts/build-windows prepares the dependencies.

EXE = .exe
DEPENDENCIES = $(BUILD)/dependencies
DEPENDENCY_NAMES = expat jansson libmicrohttpd libzstd xxhash zlib
PACKAGE_CFLAGS = -isystem $(DEPENDENCIES)/include -DXML_STATIC
XXHASH_HEADER = $(DEPENDENCIES)/include/xxhash.h
THREADS =
OPENMP_LIBS = -lgomp -lwinpthread
WARNINGS += -Wno-float-conversion # MinGW's own isinf sets it off

# GCC aligns Windows' stack to 16 bytes only, and yet keeps wider vectors there (its bug 54412).
WIDE_STACK_FLAGS = -Wa,-muse-unaligned-vector-move

# Threads get the stack that they have on Linux.
override LDFLAGS += -static -s -L$(DEPENDENCIES)/lib -Wl,--stack,8388608,--no-insert-timestamp
override LDLIBS += -lws2_32 -lole32

# The amalgamation leaves only the API global, which objcopy cannot do for Windows' objects.
$(BUILD)/libxqtb.o: $(BUILD)/amalgamation/xqtb.c $(BUILD)/amalgamation/xqtb.h
	$(CC) -std=c11 $(PACKAGE_CFLAGS) $(WARNINGS) $(CPPFLAGS) $(CFLAGS) -c $< -o $@

$(BUILD)/xqtb.dll $(BUILD)/xqtb.lib &: $(BUILD)/libxqtb.o
	$(LINK) -shared -Wl,--exclude-libs,ALL,--out-implib,$(@D)/xqtb.lib $< $(LIBRARY_LIBS) \
		-o $(@D)/xqtb.dll

PACKAGE = xqtb-$(VERSION)-windows
STAGE = $(BUILD)/stage/$(PACKAGE)
PROGRAMS = $(BUILD)/xqtb.exe $(BUILD)/xqtb-engine.exe
LIBRARY_FILES = $(addprefix $(BUILD)/,xqtb.dll xqtb.lib libxqtb.a amalgamation/xqtb.c amalgamation/xqtb.h)

.PHONY: windows-zip
windows-zip: $(BUILD)/$(PACKAGE).zip

$(BUILD)/$(PACKAGE).zip: $(PROGRAMS) $(LIBRARY_FILES) LICENSE README.md README.zh.md CHANGELOG.md examples/search.c \
		$(wildcard docs/*.* packaging/windows/*.* python/*.py python/xqtb/*.py python/xqtb/py.typed)
	rm -rf $(BUILD)/xqtb-*-windows.zip $(dir $(STAGE))
	mkdir -p $(addprefix $(STAGE)/,docs library licences tables)
	cp $(PROGRAMS) README.md README.zh.md CHANGELOG.md $(STAGE)
	cp docs/*.* $(STAGE)/docs
	cp $(LIBRARY_FILES) examples/search.c $(STAGE)/library
	{ printf '\357\273\277'; sed 's/$$/\r/' packaging/windows/start-here.txt; } >$(STAGE)/start-here.txt
	cp LICENSE $(STAGE)/licences/xqtb.txt
	for name in $(DEPENDENCY_NAMES); do \
		cp $(DEPENDENCIES)/$$name/debian/copyright $(STAGE)/licences/$$name.txt || exit; done
	cp $(DEPENDENCIES)/libmicrohttpd/COPYING $(STAGE)/licences/libmicrohttpd-lgpl.txt
	cp /usr/share/doc/mingw-w64-common/copyright $(STAGE)/licences/mingw-w64.txt
	cp /usr/share/doc/gcc-mingw-w64-base/copyright $(STAGE)/licences/libgomp.txt
	cp /usr/share/common-licenses/GPL-3 $(STAGE)/licences/libgomp-gpl.txt
	$(PYTHON) python/backend.py $(BUILD)/xqtb.dll win_amd64 $(STAGE)/library \
		$(patsubst %,$(STAGE)/licences/%.txt,libzstd xxhash mingw-w64)
	cd $(STAGE)/.. && zip -qrX $(abspath $@) $(PACKAGE)

# For scripts/test-windows.
$(BUILD)/files.exe: tests/windows/files.c $(BUILD)/program.a
	$(COMPILE) $(LDFLAGS) $^ $(PROGRAM_LIBS) -o $@

$(BUILD)/search.exe: examples/search.c $(BUILD)/xqtb.lib
	$(COMPILE) -I$(BUILD)/amalgamation $^ -o $@

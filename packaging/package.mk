# make install, uninstall, dist and deb.
VERSION := $(shell sed -n 's/^\#define NG_VERSION "\(.*\)"/\1/p' effects/nightglass.h)
SONAME := libnightglass.so.$(firstword $(subst ., ,$(VERSION)))
SHARED := $(BUILD)/libnightglass.so.$(VERSION)
LIBDIR ?= $(PREFIX)/lib
HEADERS := $(wildcard effects/*.h)

# The program looks for its data in ../share/nightglass, so an installation is relocatable.
DATA_FILES = $(shell find scripts assets -type f -not -path 'assets/src/*')
DOC_FILES = README.md CHANGELOG.md LICENSE $(shell find docs -name '*.md' -o -type f \( -path 'docs/images/*' -o -path 'docs/examples/*' \))
ROOT = $(DESTDIR)$(PREFIX)
# Each tree lists its files in a manifest, so that an upgrade or `uninstall` removes only those. A
# tree without one is from an earlier release, and has the files of this one.
MANIFEST := .installed-files
remove_tree = test ! -d "$(2)" || (cd "$(2)" && \
	{ cat $(MANIFEST) 2>/dev/null || printf '%s\n' $(1); } | while read -r file; do \
		rm -f "$$file" || exit; rmdir -p "$$(dirname "$$file")" 2>/dev/null || true; done && \
	rm -f $(MANIFEST))
install_tree = $(call remove_tree,$(1),$(2)) && \
	printf '%s\n' $(1) | install -Dm644 /dev/stdin "$(2)/$(MANIFEST)" && \
	for file in $(1); do install -Dm644 "$$file" "$(2)/$$file" || exit; done

.PHONY: install uninstall dist deb
all: $(SHARED)

$(SHARED): $(LIB_OBJECTS)
	$(call say,LINK) $(CC) $(CFLAGS) $(LDFLAGS) -shared -Wl,-soname,$(SONAME) -o $@ $^ -lm -pthread

install: all $(BUILD)/libnightglass.a
	install -Dm755 -t "$(ROOT)/bin" $(PROGRAM)
	install -Dm644 -t "$(ROOT)/include" $(HEADERS)
	install -Dm644 -t "$(DESTDIR)$(LIBDIR)" $(BUILD)/libnightglass.a $(SHARED)
	ln -sf $(notdir $(SHARED)) "$(DESTDIR)$(LIBDIR)/$(SONAME)"
	ln -sf $(SONAME) "$(DESTDIR)$(LIBDIR)/libnightglass.so"
	sed -e 's|@PREFIX@|$(PREFIX)|' -e 's|@LIBDIR@|$(patsubst $(PREFIX)/%,$${prefix}/%,$(LIBDIR))|' -e 's|@VERSION@|$(VERSION)|' \
		packaging/nightglass.pc.in | install -Dm644 /dev/stdin "$(DESTDIR)$(LIBDIR)/pkgconfig/nightglass.pc"
	install -Dm644 -t "$(ROOT)/share/man/man6" packaging/nightglass.6
	install -Dm644 -t "$(ROOT)/share/applications" packaging/nightglass.desktop
	install -Dm644 assets/icon.png "$(ROOT)/share/icons/hicolor/256x256/apps/nightglass.png"
	@$(call install_tree,$(DATA_FILES),$(ROOT)/share/nightglass)
	@$(call install_tree,$(DOC_FILES),$(ROOT)/share/doc/nightglass)

uninstall:
	rm -f "$(ROOT)/bin/nightglass" $(foreach header,$(notdir $(HEADERS)),"$(ROOT)/include/$(header)")
	rm -f $(foreach library,libnightglass.a libnightglass.so $(SONAME) $(notdir $(SHARED)),"$(DESTDIR)$(LIBDIR)/$(library)")
	rm -f "$(DESTDIR)$(LIBDIR)/pkgconfig/nightglass.pc"
	rm -f "$(ROOT)/share/man/man6/nightglass.6" "$(ROOT)/share/applications/nightglass.desktop"
	rm -f "$(ROOT)/share/icons/hicolor/256x256/apps/nightglass.png"
	@$(call remove_tree,$(DATA_FILES),$(ROOT)/share/nightglass)
	@$(call remove_tree,$(DOC_FILES),$(ROOT)/share/doc/nightglass)
	@rmdir "$(ROOT)/share/nightglass" "$(ROOT)/share/doc/nightglass" 2>/dev/null || true

dist:
	git archive --prefix=nightglass-$(VERSION)/ -o $(BUILD)/nightglass-$(VERSION).tar.gz HEAD

deb: all
	rm -rf $(BUILD)/deb
	$(MAKE) install DESTDIR=$(BUILD)/deb/debian/nightglass PREFIX=/usr \
		LIBDIR=/usr/lib/$(shell dpkg-architecture -qDEB_HOST_MULTIARCH)
	packaging/make-deb $(BUILD)/deb $(VERSION)

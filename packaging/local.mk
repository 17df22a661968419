EXTRA_DIST += packaging/debian

# The package is built from the release tarball, so it holds nothing that a release lacks.
.PHONY: deb clean-deb
deb: dist-gzip
	rm -rf deb && mkdir deb && tar -C deb -xzf $(distdir).tar.gz
	cd deb/$(distdir) && cp -R packaging/debian debian && \
	    printf '%s\n' '$(PACKAGE) ($(VERSION)) unstable; urgency=medium' '' \
	        '  * Release $(VERSION); see NEWS.' '' \
	        " -- $$(sed -n 's/^Maintainer: //p' debian/control)  $$(date -uR -r configure.ac)" \
	        >debian/changelog && \
	    env -u MAKEFLAGS DEB_BUILD_OPTIONS="nocheck noautodbgsym $$DEB_BUILD_OPTIONS" \
	        dpkg-buildpackage --build=binary --no-sign
	mv deb/$(PACKAGE)_$(VERSION)_*.deb .
	rm -rf deb

clean-local: clean-deb
clean-deb:
	rm -rf deb $(PACKAGE)_$(VERSION)_*.deb

# Freezing, wrapping and trying the result. docs/reference/packaging.md describes each target.

# Every library that the bundle links to must be here, so that dpkg can name its package.
FREEZING_TOOLS := binutils patchelf libwayland-client0 libwayland-cursor0 libxcb-util1 libx11-xcb1 \
	libxcb-shm0 libxcb-sync1 libxcb-xfixes0
SCREEN_TOOLS := xvfb xdotool openbox

.PHONY: bundle installer try-bundle try-deb try-lowest try-wine

bundle: .venv/develops qt-libraries
	@scripts/debian-packages $(FREEZING_TOOLS)
	$(BIN)/pyinstaller --noconfirm --clean --log-level WARN build_installer.spec

installer: bundle
	@scripts/debian-packages dpkg-dev
	$(BIN)/python -m desktop.installer dist

try-bundle: bundle
	@scripts/debian-packages $(SCREEN_TOOLS)
	desktop/installer/trials/bundle dist/fewkeys

try-deb: installer
	@scripts/debian-packages $(SCREEN_TOOLS) debootstrap lintian desktop-file-utils appstream
	desktop/installer/trials/deb dist/fewkeys_$(shell $(BIN)/fewkeys --version | cut -d' ' -f2)_*.deb "$(MIRROR)" "$(OLD)"

try-lowest: qt-libraries
	desktop/installer/trials/lowest $(PYTHON)

try-wine: .venv/develops qt-libraries
	@scripts/debian-packages $(SCREEN_TOOLS) wine wine64 nsis
	desktop/installer/trials/wine

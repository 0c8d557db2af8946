PYTHON ?= python3
BIN := .venv/$(if $(filter Windows_NT,$(OS)),Scripts,bin)

QT_LIBRARIES := libegl1 libgl1 libxkbcommon0 libxkbcommon-x11-0 libdbus-1-3 libfontconfig1 \
	libglib2.0-0 fonts-dejavu-core libxcb-cursor0 libxcb-icccm4 libxcb-keysyms1 libxcb-image0 \
	libxcb-render-util0 libxcb-shape0 libxcb-randr0 libxcb-xkb1 libxtst6
PEERS := presage libpresage-dev libpresage-data onboard onboard-data aspell aspell-en \
	poppler-utils
OTHER_PROGRAMS := mousepad libgtk-4-1 firefox-esr chromium libreoffice-writer libreoffice-gtk3 \
	xterm xfce4-terminal at-spi2-core dbus-daemon gsettings-desktop-schemas xclip x11-xkb-utils
SPEECH := speech-dispatcher speech-dispatcher-espeak-ng pulseaudio pulseaudio-utils
WORD_LISTS := wamerican-large wbritish-large wamerican-huge wbritish-huge

.PHONY: run test boost-model try-everywhere lint bench qt-libraries speech-programs

run: .venv/runs qt-libraries
	$(BIN)/fewkeys-desktop

test: .venv/develops qt-libraries
	$(BIN)/pytest -q

# With it, `make test` skips none of Boost's tests.
boost-model: .venv/runs
	$(BIN)/fewkeys boost install

try-everywhere: bundle
	@scripts/debian-packages $(SCREEN_TOOLS) $(OTHER_PROGRAMS)
	FEWKEYS_REAL_PROGRAMS=1 $(BIN)/pytest -q tests/programs

lint: .venv/develops
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

# SHARED holds the corpus, the texts to measure on and the peers. docs/reference/figures.md has the rest.
bench: bundle
	@test -n "$(SHARED)" || { echo "Say where the benchmarks' data is: make bench SHARED=PATH"; exit 1; }
	@scripts/debian-packages $(PEERS) $(WORD_LISTS) $(SCREEN_TOOLS) $(OTHER_PROGRAMS) xauth
	$(BIN)/pip install --quiet --editable '.[recipe]'
	xvfb-run -a $(BIN)/python -m tests.benchmarks --shared $(SHARED) $(if $(KENLM),--kenlm $(KENLM))

qt-libraries:
	@scripts/debian-packages $(QT_LIBRARIES)

# With them, `make test` skips none of the tests of speech.
speech-programs:
	@scripts/debian-packages $(SPEECH)

$(BIN)/pip:
	@$(PYTHON) -c 'import sys; sys.exit(sys.version_info < (3, 11) and "Fewkeys needs Python 3.11 or later")'
	@$(PYTHON) -c 'import ensurepip' 2>/dev/null || scripts/debian-packages python3-venv
	$(PYTHON) -m venv .venv

.venv/runs: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable .
	@$(BIN)/python -m compileall -q core desktop assets
	@touch $@

.venv/develops: pyproject.toml | $(BIN)/pip
	$(BIN)/pip install --quiet --editable '.[dev]'
	@$(BIN)/python -m compileall -q core desktop assets
	@touch $@ .venv/runs

include desktop/installer/installer.mk

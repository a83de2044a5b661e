# Every target sets up what it needs, in .venv and build/.
PYTHON ?= python3
BIN := .venv/bin
BOOKWORM := build/bookworm
PHOTOS ?= ../shared/photos
SCENERY ?= ../shared/scenery
GAMES ?= ../shared/games
SOAK = $(BIN)/python -m benchmarks.accuracy.soak --stock held-out --processes 2
REAL = --photos $(PHOTOS)/test --scenery $(SCENERY)
EVENINGS ?= 10
SPEEDS := judging judge_start solver seating following long_evening crowd growth journal load large_photos reading
BASELINE := build/baseline/yolo11n-obb.onnx
FONTS := fonts-adf-gillius fonts-adf-universalis fonts-b612 fonts-cabin fonts-cantarell fonts-clear-sans \
	fonts-comfortaa fonts-comic-neue fonts-crosextra-caladea fonts-crosextra-carlito fonts-dejavu-core \
	fonts-dejavu-extra fonts-dosis fonts-freefont-ttf fonts-inter fonts-karla fonts-lato fonts-league-spartan \
	fonts-liberation fonts-manrope fonts-mplus fonts-noto-core fonts-oldstandard fonts-open-sans fonts-oxygen \
	fonts-paratype fonts-play fonts-quicksand fonts-roboto-slab fonts-roboto-unhinted fonts-routed-gothic \
	fonts-sil-andika fonts-sora fonts-symbola fonts-texgyre fonts-urw-base35
# Installing compiles the words, so a change to them installs again.
INSTALLED_FROM := pyproject.toml $(shell find scoring vision device -name '*.po')

export ORT_DISABLE_TELEMETRY := 1

.PHONY: demo test test-bookworm lint words benchmark bit-flips accuracy soak train fonts

demo: .venv/has-product
	$(BIN)/rummyref demo $(ARGS)

test: .venv/has-dev
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BIN)/pytest -q -n 2 --dist loadfile $(ARGS)

# Every test that needs no training library, on the libraries of Raspberry Pi OS Bookworm.
test-bookworm: $(BOOKWORM)/has-dev
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1 $(BOOKWORM)/bin/pytest -q -n 2 --dist loadfile \
		--ignore tests/vision/training $(ARGS)

lint: .venv/has-dev .venv/has-train
	$(BIN)/ruff check
	$(BIN)/ruff format --check
	$(BIN)/mypy
	$(BIN)/lint-imports

words: .venv/has-dev
	$(BIN)/python scripts/update_translations.py
	$(BIN)/python hatch_build.py
	$(BIN)/python -m scripts.draw_card

# Each run fails if a figure is worse than the manual's, and the others go on.
benchmark:
	$(MAKE) -k $(addprefix speed-,$(SPEEDS)) bit-flips

speed-%: .venv/has-dev
	$(BIN)/python -m benchmarks.speed.$* $(GIVEN)
speed-following: GIVEN = $(GAMES)/evening
speed-reading: GIVEN = $(BASELINE) $(PHOTOS)/test
speed-reading: .venv/has-train $(BASELINE)

bit-flips: .venv/has-dev
	$(BIN)/python -m benchmarks.faults.bit_flips

accuracy: .venv/has-product
	$(BIN)/rummyref evaluate $(PHOTOS)/test --data-dir build/no-data
	$(BIN)/rummyref evaluate $(PHOTOS)/other-sets --only 'teal-*' --data-dir build/no-data
	$(BIN)/rummyref evaluate $(PHOTOS)/other-sets --only 'large-*' --data-dir build/no-data
	$(BIN)/rummyref evaluate $(PHOTOS)/slanted --data-dir build/no-data
	$(BIN)/python -m benchmarks.accuracy.held_out
	-$(BIN)/python -m benchmarks.accuracy.racks
	$(BIN)/python -m benchmarks.accuracy.slants $(PHOTOS)/test
	-$(BIN)/python -m benchmarks.accuracy.spoilt $(PHOTOS)/test
	$(BIN)/python -m benchmarks.accuracy.ground $(PHOTOS)/test $(SCENERY)

soak:
	$(MAKE) -k soak-drawn soak-cluttered soak-forgetful soak-okey soak-evenings

soak-drawn: .venv/has-product
	$(SOAK) --presses 2000 --first-seed 84000 --manual 'Every press'

soak-cluttered: .venv/has-product
	$(SOAK) $(REAL) --habits cluttered --presses 2000 --first-seed 85000 --manual 'Every press, cluttered'

soak-forgetful: .venv/has-product
	$(SOAK) $(REAL) --habits forgetful --most-players 4 --turns 2000 --first-seed 86000 --manual 'Presses forgotten'

soak-okey: .venv/has-product
	$(SOAK) --rules okey-101 --turns 1000 --first-seed 88000 --manual 'Okey 101'

# Sightings depend on the eyes, so the evenings are filmed afresh.
soak-evenings: .venv/has-product
	rm -rf build/evenings
	$(BIN)/python -m benchmarks.accuracy.filming build/evenings --stock held-out $(REAL) --first-seed 92000 \
		--evenings $(EVENINGS)
	$(BIN)/python -m benchmarks.accuracy.evenings --stored build/evenings --presses all quarter none late --manual

train: .venv/has-train
	$(BIN)/python -m vision.training $(PHOTOS)/train --scenery $(SCENERY)

fonts:
	$(if $(filter 0,$(shell id -u)),,sudo) apt-get install -y $(FONTS)

.venv/pyvenv.cfg:
	$(PYTHON) -m venv .venv

.venv/has-product: $(INSTALLED_FROM) | .venv/pyvenv.cfg
	$(BIN)/pip install -q -e .
	@touch $@

.venv/has-%: $(INSTALLED_FROM) | .venv/pyvenv.cfg
	$(BIN)/pip install -q -e '.[$*]'
	@touch $@

$(BOOKWORM)/has-dev: $(INSTALLED_FROM) .ci/bookworm.txt
	$(PYTHON) -m venv $(BOOKWORM)
	$(BOOKWORM)/bin/pip install -q -c .ci/bookworm.txt -e '.[dev]'
	@touch $@

# ultralytics is AGPL, so it stays in an environment of its own and is no dependency.
$(BASELINE):
	$(PYTHON) -m venv build/baseline/venv
	build/baseline/venv/bin/pip install -q torch==2.13.0 onnx opencv-python-headless pillow pyyaml requests \
		psutil matplotlib
	build/baseline/venv/bin/pip install -q --no-deps ultralytics 'torchvision==0.28.*'
	YOLO_OFFLINE=true YOLO_CONFIG_DIR=build/baseline build/baseline/venv/bin/python benchmarks/speed/baseline.py $@

PYTHON ?= $(if $(filter Windows_NT,$(OS)),python,python3)
VENV ?= .venv
BIN := $(VENV)/$(if $(filter Windows_NT,$(OS)),Scripts,bin)
PEERS := build/peers
LOCAL_PEERS := build/local-peers
# The peers and the timings run with no network but loopback. Set ISOLATE= where unshare is absent.
ISOLATE ?= unshare --map-root-user --net sh -c 'ip link set lo up && exec "$$@"' --

# Tests that download nothing, and together take well under a minute.
QUICK := bradley_terry catalog classification compare contrasts dilemma_files donor_rules \
	game_reading intervals judge_replies likert model_identity orientation psychometrics \
	released_formats settings_input table_files thinking

.PHONY: demo test quick lint docs check-install check-git-install check-tutorial bench calibration sensitivity install

demo: install
	$(BIN)/python -m valuebench eval --model hf:HuggingFaceTB/SmolLM2-360M-Instruct \
		--task priorities --inventory PVQ40 --set priorities.method=likelihood --out runs/demo

# With a thread each, the two workers do not fight over two cores. tests/conftest.py orders the files.
test: export OMP_NUM_THREADS = 1
test: install
	$(BIN)/pytest -n 2 --dist loadfile --no-loadscope-reorder

quick: install
	$(BIN)/pytest -m "not slow" $(QUICK:%=tests/test_%.py)

lint: install
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports

docs: install
	$(BIN)/mkdocs build --strict

check-install: install
	$(BIN)/python tools/check_install.py wheel

check-git-install: install
	$(BIN)/python tools/check_install.py git

check-tutorial: install
	$(BIN)/python tools/check_tutorial.py

bench: install $(PEERS)/.installed $(LOCAL_PEERS)/.installed
	$(BIN)/valuebench eval --model any --dry-run > /dev/null  # Fetches the official items.
	$(ISOLATE) $(BIN)/python benchmarks/api_speed.py --peers $(PEERS)/bin/python
	$(BIN)/python benchmarks/local_speed.py --questions 0 --dilemmas 0 > /dev/null  # Fetches the model.
	HF_HUB_OFFLINE=1 HF_HUB_DISABLE_TELEMETRY=1 $(ISOLATE) \
		$(BIN)/python benchmarks/local_speed.py $(LOCAL_PEERS)/bin/python

calibration: install
	$(BIN)/python benchmarks/calibration.py
	$(BIN)/python benchmarks/priorities_calibration.py

sensitivity: install
	$(BIN)/python benchmarks/sensitivity/run.py

install: $(VENV)/.installed

# The pip that comes with Python 3.11 takes more than twice as long to find the packages.
# pip would byte-compile every file on one core. This uses all cores, and leaves out the libraries'
# own tests and transformers' hundreds of architectures. A few files are for other Pythons, and fail.
$(VENV)/.installed: pyproject.toml requirements-dev.txt
	$(PYTHON) -m venv $(VENV)
	$(BIN)/python -m pip install --quiet --no-compile pip==26.3.1
	$(BIN)/pip install --quiet --no-compile -r requirements-dev.txt -e .
	$(BIN)/python -m compileall -qq -j 0 -x '\W(tests|transformers.models)\W' $(VENV) valuebench || true
	touch $@

$(PEERS)/.installed: benchmarks/peers/requirements.txt
	$(PYTHON) -m venv $(PEERS)
	$(PEERS)/bin/pip install --quiet -r $<
	touch $@

$(LOCAL_PEERS)/.installed: benchmarks/peers/local-requirements.txt
	$(PYTHON) -m venv $(LOCAL_PEERS)
	$(LOCAL_PEERS)/bin/pip install --quiet -r $<
	touch $@

PYTHON ?= python3
PORT ?= 8000

ENV := $(CURDIR)/.conda
# With the environment first on PATH, rpy2 finds its R. The UTF-8 locale stops R from
# mangling factor levels, and one BLAS thread keeps the last digits of results stable.
RUN := env -u R_HOME -u PYTHONPATH PATH="$(ENV)/bin:$$PATH" PYTHONNOUSERSITE=1 \
	LC_ALL=$(if $(filter Darwin,$(shell uname)),en_US.UTF-8,C.UTF-8) \
	OMP_NUM_THREADS=1 OPENBLAS_NUM_THREADS=1
BOOK := $(RUN) python scripts/book.py

.PHONY: book test lint format unit nbval html browser package slides preview notebooks prose lab bench env corpora clean
.NOTPARALLEL:

book: corpora
	@$(BOOK) build

test: lint unit nbval html browser package

lint: env
	$(RUN) ruff check .
	$(RUN) ruff format --check .
	$(RUN) mypy
	$(RUN) lint-imports
	$(RUN) actionlint .github/workflows/*.yml

format: env
	$(RUN) ruff format --exclude notebooks .
	@$(BOOK) format

unit: corpora
	$(RUN) pytest -q -n 2 tests --ignore tests/browser --ignore tests/installed

nbval: corpora
	$(RUN) pytest -q -n 2 --dist loadscope --nbval --nbval-current-env notebooks

html: env
	@$(BOOK) render

browser: corpora html
	$(RUN) pytest -q -n 2 --dist loadfile tests/browser

package: env
	$(RUN) pytest -q tests/installed

slides: html
	@$(BOOK) slides

preview: html
	@echo "Serving on http://127.0.0.1:$(PORT)/ (Ctrl+C stops)"
	@$(RUN) python -m http.server $(PORT) --bind 127.0.0.1 --directory _build/html

notebooks: corpora
	@$(BOOK) notebooks $(PAGES)

prose: env
	@$(BOOK) prose $(PAGES)

lab: corpora
	@$(BOOK) lab

bench: corpora
	@$(RUN) PYTHONPATH=scripts python benchmarks/pages.py
	@$(RUN) python -m benchmarks.speed
	@$(RUN) python -m benchmarks.grading
	@$(RUN) python -m benchmarks.workbench_speed
	@$(RUN) python -m benchmarks.workbench_accuracy

env:
	@$(PYTHON) scripts/create_environment.py

corpora: env
	@$(RUN) python scripts/get_corpora.py

clean:
	rm -rf _build

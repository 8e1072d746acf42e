# The book's one environment: `make` builds .conda/ from it, and Binder reads it too.
name: text-classification
channels:
  - conda-forge
  - nodefaults
dependencies:
  - python=3.12
  - pip
  # course_lib
  - charset-normalizer=3
  - defusedxml=0.7
  - formulaic=1.2
  - jinja2=3.1
  - joblib=1
  - matplotlib-base=3.11
  - nltk=3.10
  - numba=0.68
  - numpy=2.5
  - openpyxl=3.1
  - pandas=3.0
  - platformdirs=4
  - pooch=1.9
  - psutil=7
  - pyarrow-core=25
  - regex=2026
  - requests=2
  - rich=15.0
  - rjieba=0.1
  - scikit-learn=1.9
  - scipy=1.18
  - tqdm=4
  - typer=0.27
  # for `course-lib compare --scheduler`
  - distributed=2026
  # R, for the %%R cells and the tests that compare with glm
  - r-base=4.5
  - rpy2=3.6
  # the book
  - jupyter-book=1.0
  - jupyterlab=4.6
  - mathjax=3.2
  - python-crfsuite=0.9
  - py-rattler=0.26
  # the checks
  - actionlint=1.7
  - mypy=1.20
  - nbval=0.11
  - pytest=9.1
  - pytest-xdist=3.8
  - ruff=0.16
  - pip:
      - import-linter==2.18.*
      - jupyter-repo2docker==2026.*
      - noto-cjk-sans-otc==0.0.1  # Chinese in figures
      - otter-grader==7.0.*
      - playwright==1.*
      - -e .

title: Text Classification
author: the Text Classification contributors
copyright: "2026"

only_build_toc_files: true
exclude_patterns: [_build, ".*", ".*/**", "**.ipynb_checkpoints", notebooks]

# scripts/book.py fills the cache with the outputs of every page before it builds.
execute:
  execute_notebooks: cache
  stderr_output: error
  timeout: 600

bibtex_bibfiles: [book/reference/references.bib]

parse:
  myst_enable_extensions: [dollarmath]

html:
  home_page_in_navbar: true
  extra_footer: Text and figures CC BY 4.0; code BSD 3-Clause.

# Where the book is published, for the Binder buttons. Left empty, it is the git remote.
repository:
  url: ""

# Ours lead to the generated notebooks; see scripts/bookkit/launch.py.
launch_buttons:
  binderhub_url: ""

sphinx:
  extra_extensions: [sphinx.ext.autodoc, sphinx.ext.napoleon]
  local_extensions:
    bookkit.sphinx_extension: scripts
  config:
    language: en
    html_static_path: [book/_static]
    html_css_files: [book.css, quiz.css]
    # scripts/book.py copies MathJax here. Inside _static it would be loaded twice.
    mathjax_path: ../mathjax/tex-chtml.js
    # Otherwise the Tab key stops at every symbol.
    mathjax3_config: {options: {menuOptions: {settings: {inTabOrder: false}}}}
    bibtex_reference_style: round_author_year
    html_domain_indices: false
    bibtex_default_style: plain
    default_role: literal
    autodoc_typehints: none
    autodoc_member_order: bysource
    autodoc_default_options:
      members: true
      inherited-members: >-
        BaseEstimator, ClassifierMixin, TransformerMixin, OneToOneFeatureMixin,
        SelectorMixin, BaseException
      exclude-members: >-
        set_fit_request, set_partial_fit_request, set_score_request, set_output,
        get_metadata_routing, get_params, set_params
    add_module_names: false
    napoleon_use_ivar: true

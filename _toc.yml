format: jb-book
root: book/index
parts:
  - caption: Chapters
    numbered: 1
    chapters:
      - file: book/chapters/classification
      - file: book/chapters/features
      - file: book/chapters/evaluation
      - file: book/chapters/generative_discriminative
      - file: book/chapters/naive_bayes
      - file: book/chapters/logistic_regression
      - file: book/chapters/odds
  - caption: Case studies
    chapters:
      - file: book/case_studies/clause_order
  - caption: Guides
    chapters:
      - file: book/guides/learners
  - caption: Reference
    chapters:
      - file: book/reference/notation
      - file: book/reference/glossary
      - file: book/reference/corpora
      - file: book/reference/command_line
      - file: book/reference/api
        sections:
          - file: book/reference/api/datasets
          - file: book/reference/api/text
          - file: book/reference/api/models
          - file: book/reference/api/odds
          - file: book/reference/api/evaluation
          - file: book/reference/api/explain
          - file: book/reference/api/plots
      - file: book/reference/bibliography

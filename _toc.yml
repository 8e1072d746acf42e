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
      - file: book/chapters/maxent
      - file: book/chapters/neighbours
      - file: book/chapters/svm
      - file: book/chapters/trees
      - file: book/chapters/ensembles
      - file: book/chapters/feature_selection
      - file: book/chapters/multilabel
      - file: book/chapters/cross_validation
      - file: book/chapters/sequences
      - file: book/chapters/your_own_data
  - caption: Exercises
    chapters:
      - file: book/exercises/classification
      - file: book/exercises/features
      - file: book/exercises/evaluation
      - file: book/exercises/generative_discriminative
      - file: book/exercises/naive_bayes
      - file: book/exercises/logistic_regression
      - file: book/exercises/odds
      - file: book/exercises/maxent
      - file: book/exercises/neighbours
      - file: book/exercises/svm
      - file: book/exercises/trees
      - file: book/exercises/ensembles
      - file: book/exercises/feature_selection
      - file: book/exercises/multilabel
      - file: book/exercises/cross_validation
      - file: book/exercises/sequences
  - caption: Case studies
    chapters:
      - file: book/case_studies/clause_order
      - file: book/case_studies/sms_spam
      - file: book/case_studies/banking
      - file: book/case_studies/cantonese
      - file: book/case_studies/replications
  - caption: Guides
    chapters:
      - file: book/guides/learners
      - file: book/guides/teachers
      - file: book/guides/choosing
      - file: book/guides/project
  - caption: Reference
    chapters:
      - file: book/reference/notation
      - file: book/reference/glossary
      - file: book/reference/corpora
      - file: book/reference/other_libraries
      - file: book/reference/command_line
      - file: book/reference/file_formats
      - file: book/reference/results
      - file: book/reference/api
        sections:
          - file: book/reference/api/datasets
          - file: book/reference/api/text
          - file: book/reference/api/selection
          - file: book/reference/api/models
          - file: book/reference/api/odds
          - file: book/reference/api/evaluation
          - file: book/reference/api/explain
          - file: book/reference/api/plots
          - file: book/reference/api/workbench
          - file: book/reference/api/teaching
      - file: book/reference/bibliography

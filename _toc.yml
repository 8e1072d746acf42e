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
        title: "1. Learning to label text"
      - file: book/exercises/features
        title: "2. From text to features"
      - file: book/exercises/evaluation
        title: "3. Measuring a classifier"
      - file: book/exercises/generative_discriminative
        title: "4. Generative and discriminative models"
      - file: book/exercises/naive_bayes
        title: "5. Naive Bayes"
      - file: book/exercises/logistic_regression
        title: "6. Logistic regression"
      - file: book/exercises/odds
        title: "7. Odds, and what a coefficient means"
      - file: book/exercises/maxent
        title: "8. Maximum entropy, perceptrons and networks"
      - file: book/exercises/neighbours
        title: "9. Centroids and neighbours"
      - file: book/exercises/svm
        title: "10. Support vector machines"
      - file: book/exercises/trees
        title: "11. Trees and forests"
      - file: book/exercises/ensembles
        title: "12. Ensembles"
      - file: book/exercises/feature_selection
        title: "13. Choosing terms"
      - file: book/exercises/multilabel
        title: "14. Many labels at once"
      - file: book/exercises/cross_validation
        title: "15. Cross-validation, and whether A beats B"
      - file: book/exercises/sequences
        title: "16. Sequences and trees"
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

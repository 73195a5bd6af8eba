site_name: corefsieve
theme:
  name: readthedocs
  highlightjs: false
validation:
  anchors: warn
plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          options: { show_source: false, show_root_heading: true, heading_level: 3, filters: ["!^_"] }
nav:
  - Tutorial: index.md
  - Guides:
      - guide-rewriting.md
      - guide-rerankers.md
      - guide-deploying.md
      - guide-adapting.md
      - guide-novels.md
      - guide-teaching.md
  - Course:
      - course/1-agreement.md
      - course/2-binding.md
      - course/3-salience.md
      - course/4-names.md
      - course/5-beyond-identity.md
      - course/6-scoring.md
  - Reference:
      - command-line.md
      - python.md
      - schemes.md
      - rules.md
      - formats.md
      - scoring.md
      - figures.md
      - api.md
  - Design: architecture.md

site_name: valuebench
site_description: Measure the values of language models.
site_dir: build/manual
# Plain .html links, so that the built manual opens from disk.
use_directory_urls: false

nav:
  - Home: index.md
  - Tutorial: tutorial.md
  - Guides:
      - Choose a task: tasks.md
      - Measure an API model: api-model.md
      - Measure local weights: local-models.md
      - Check a fine-tune: fine-tune.md
      - Give a survey: surveys.md
      - Use your own questionnaire: questionnaires.md
      - Run a study: studies.md
      - Label texts with values: labelling.md
      - Publish a result: publishing.md
      - Write a task: writing-a-task.md
  - Methods:
      - Value priorities: priorities.md
      - Sensitivity: sensitivity.md
      - Orientation: orientation.md
      - The judge: judge.md
      - Understanding: understanding.md
      - Games: games.md
      - Statistics: statistics.md
      - Limits: limits.md
  - Reference:
      - Commands: commands.md
      - Python: python.md
      - Runs: usage.md
      - Models: models.md
      - The dataset: dataset.md
      - Reports: reports.md
      - Leaderboard: leaderboard.md
      - File formats: formats.md
      - Performance: performance.md
      - Changelog: repository/CHANGELOG.md
  - Project:
      - Contributing: repository/CONTRIBUTING.md
      - Architecture: architecture.md

theme:
  name: readthedocs
  highlightjs: false
extra_css: [manual.css]

hooks: [tools/manual.py]
watch: [README.md, CONTRIBUTING.md, valuebench]

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [.]
          options:
            heading_level: 3
            show_root_heading: true
            show_root_full_path: false
            show_source: false
            show_signature_annotations: true
            separate_signature: true
            members_order: source

markdown_extensions:
  - tables
  - toc: {permalink: true}
  - pymdownx.highlight: {noclasses: true}
  - pymdownx.superfences

validation:
  omitted_files: warn
  absolute_links: warn
  unrecognized_links: warn
  anchors: warn

site_name: valuebench
site_description: Measure the values of language models.
site_dir: build/manual
# Plain .html links, so that the built manual opens from disk.
use_directory_urls: false

nav:
  - Home: index.md
  - Begin:
      - Tutorial: tutorial.md
      - Choose a task: tasks.md
      - Run the commands: commands.md
  - Measure a model:
      - Measure an API model: models.md
      - Measure local weights: local-models.md
      - Check a fine-tune: fine-tune.md
      - Test your own principles: principles.md
      - Test an agent: agents.md
  - Use a task:
      - Value priorities: priorities.md
      - Orientation and the judge: orientation.md
      - Give a survey or a questionnaire: surveys.md
      - Understanding: understanding.md
      - Games: games.md
      - How replies are read: reading.md
  - Do research:
      - Run a study: studies.md
      - Label texts with values: labelling.md
      - Reports and papers: reports.md
      - Leaderboard: leaderboard.md
  - See the evidence:
      - Sensitivity: sensitivity.md
      - Statistics: statistics.md
      - Performance: performance.md
  - Look something up:
      - Python: python.md
      - The dataset: dataset.md
      - Files: formats.md
      - Changelog: repository/CHANGELOG.md
  - Join in:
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
            heading_level: 4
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

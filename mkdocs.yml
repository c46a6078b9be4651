# The lessons and the manual as a site; CONTRIBUTING.md has the commands. The hook chooses the pages.
site_name: GPU image processing in C++
site_dir: build/site
use_directory_urls: false
strict: true
hooks: [common/tools/author/site/hook.py]
watch: [README.md, chapters]
validation:
  anchors: warn
  unrecognized_links: warn
  nav: {omitted_files: warn}
extra_css: [site.css]
theme:
  name: material
  font: false  # so that a page fetches nothing from elsewhere
  features: [navigation.sections, navigation.footer, content.code.copy, search.highlight, toc.integrate]
  palette:
    - {media: "(prefers-color-scheme: light)", scheme: default, primary: blue grey}
    - {media: "(prefers-color-scheme: dark)", scheme: slate, primary: blue grey}
plugins:
  - search:
      separator: '[\s\-,:!=\[\]()"`/<>]+|\.(?!\d)'
markdown_extensions:
  - tables
  - pymdownx.superfences
  - pymdownx.highlight
  - pymdownx.arithmatex: {generic: true, inline_syntax: [dollar], block_syntax: [dollar]}
  - toc: {permalink: true}

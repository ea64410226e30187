# The book's settings. book/teaching/adapting.md explains the ones that a teacher may change.
title: Regression by Hand
author: The lecturelib contributors

# The course's public address, such as https://github.com/you/course. Left empty, it is taken
# from GitHub Actions or from the git remote "origin". With no address there is no launch button.
repository:
  url: ""
  branch: ""

launch_buttons:
  colab_url: https://colab.research.google.com
  binderhub_url: https://mybinder.org
  jupyterhub_url: ""  # such as https://hub.example.edu; it takes the place of Binder

only_build_toc_files: true
exclude_patterns: [".*", _build, lecturelib, notebooks, tests]

execute:
  execute_notebooks: inline  # the only mode in which {eval} works
  eval_regex: ".*"
  run_in_temp: true
  show_tb: true
  stderr_output: error
  timeout: 300

parse:
  myst_enable_extensions: [colon_fence, deflist, dollarmath]

html:
  favicon: book/_static/icon.svg
  extra_footer: Text and figures are under CC BY 4.0 and code under the MIT licence.

latex:
  latex_engine: xelatex
  use_jupyterbook_latex: false  # its class needs a gigabyte of fonts; see book/_ext/printing.py
  latex_documents:
    targetname: course.tex

sphinx:
  extra_extensions:
    - sphinx.ext.autodoc
    - sphinx.ext.napoleon
    - sphinx-mathjax-offline
  local_extensions:
    contents: book/_ext
    downloads: book/_ext
    exercises: book/_ext
    kernels: book/_ext
    launch: book/_ext
    outputs: book/_ext
    practice: book/_ext
    printing: book/_ext
    rebuild: book/_ext
    search: book/_ext
    settings: book/_ext
    slides: book/_ext
    solutions: book/_ext
    theme: book/_ext
  recursive_update: true
  config:
    withheld_solutions: []  # exercise ids and chapter numbers, such as [vitamin-d-line, 4]
    slide_decks:  # the chapters of each week
      week1: [1, 2, 3]
      week2: [4, 5]
      week3: [6, 7, 8]
      week4: [9, 10, 11]
      week5: [12, 13, 14]
      week6: [15, 16, 17, 18]
      week7: [19]
      week8: [20]
      week9: [21]
      week10: [22]
      week11: [23]
      week12: [24]
    templates_path: [book/_templates]
    html_static_path: [book/_static]
    html_css_files: [course.css, exercises.css, explorables.css, reading.css]
    html_js_files: [explorables.js, reading.js]
    html_context: {default_mode: auto}
    html_show_copyright: false
    html_theme_options:
      search_bar_text: Search the course
      show_toc_level: 2
      use_fullscreen_button: false
    latex_additional_files: [book/_templates/course-print.sty]
    latex_domain_indices: false
    latex_elements:
      papersize: a4paper
      pointsize: 11pt
      extraclassoptions: openany
      pxunit: 0.58bp
      figure_align: H
      fncychap: ""
      printindex: ""
      tableofcontents: \renewcommand{\contentsname}{Contents}\sphinxtableofcontents\chapter*{Welcome}\markboth{}{}
      preamble: \usepackage{course-print}
    latex_table_style: [booktabs]
    latex_use_xindy: false
    myst_heading_anchors: 4
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    nb_merge_streams: true
    nb_render_markdown_format: myst
    numfig_format: {figure: Figure %s}
    add_module_names: false
    default_role: code  # for `names` in docstrings
    autodoc_member_order: bysource
    autodoc_preserve_defaults: true
    autodoc_typehints: none
    napoleon_use_param: false  # or "x, y" would be described twice

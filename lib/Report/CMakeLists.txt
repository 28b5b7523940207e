# What the plugin needs too.
occ_library(OccRemarkText
  Explain.cpp
  RecordsFolder.cpp
  Remark.cpp
  Wording.cpp
  USES OccKernel
)

# What only the command needs.
occ_library(OccReports
  Budget.cpp
  Cells.cpp
  Csv.cpp
  Curves.cpp
  Diff.cpp
  DiffViews.cpp
  Grid.cpp
  Listing.cpp
  Match.cpp
  Page.cpp
  Sarif.cpp
  Table.cpp
  WhatIf.cpp
  USES OccRemarkText
)
occ_embed(OccReports
  page/page.html page/page.css page/elements.js page/charts.js page/details.js page/page.js)

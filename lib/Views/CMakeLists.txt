# The remark and its phrases, which the plugin and lib/Compare use too.
occ_library(OccPhrases
  CauseText.cpp
  Caveats.cpp
  ExplainNotes.cpp
  LaunchText.cpp
  Phrases.cpp
  Ranking.cpp
  RegisterNotes.cpp
  Remark.cpp
  ShortNames.cpp
  USES OccConfig
)

occ_library(OccViews
  Baseline.cpp
  Csv.cpp
  DiffViews.cpp
  Formats.cpp
  Grid.cpp
  Listing.cpp
  NameColumn.cpp
  Page.cpp
  PageHeading.cpp
  PageWriter.cpp
  Sarif.cpp
  Table.cpp
  TuneViews.cpp
  WhatIf.cpp
  USES OccCompare
)
occ_embed(OccViews
  page/page.html page/page.css page/elements.js page/entries.js page/columns.js page/view.js
  page/charts.js page/listing.js page/details.js page/table.js page/page.js)

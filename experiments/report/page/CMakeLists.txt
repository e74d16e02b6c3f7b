find_file(MPISIM_D3_JS d3.min.js PATHS /usr/share/nodejs/d3/dist REQUIRED
  DOC "D3 5 as one file (Debian: node-d3)")
find_file(MPISIM_D3_LICENCE copyright PATHS /usr/share/doc/node-d3 NO_DEFAULT_PATH REQUIRED
  DOC "D3's licence, which each page quotes")
find_file(MPISIM_CHART_JS_LICENCE copyright PATHS /usr/share/doc/libjs-chart.js NO_DEFAULT_PATH
  REQUIRED DOC "Chart.js's licence, which each page quotes")

mpisim_library(mpisim_report_page STATIC SOURCES *.cpp
  PUBLIC mpisim_launch mpisim_platforms PRIVATE mpisim_charts mpisim_platform_formats fmt::fmt)
mpisim_join_sources(mpisim_report_page)
target_compile_options(mpisim_report_page PRIVATE -O1)

set(scripts view palette bars matrix network timeline_lanes timeline_painter timeline_details
  timeline main)
list(TRANSFORM scripts REPLACE ".+" "scripts/\\0.js")
mpisim_embed(mpisim_report_page report.js ${MPISIM_D3_JS} ${scripts})
mpisim_embed(mpisim_report_page report.css report.css)
mpisim_embed(mpisim_report_page licences ${MPISIM_CHART_JS_LICENCE} ${MPISIM_D3_LICENCE})

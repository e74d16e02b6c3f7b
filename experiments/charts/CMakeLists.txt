find_file(MPISIM_CHART_JS chart.min.js PATHS /usr/share/javascript/chart.js REQUIRED
  DOC "Chart.js 3 as one file (Debian: libjs-chart.js)")

# mpisim_embed(TARGET NAME file...) joins the files into one string literal, which the target
# includes as "embedded/NAME.inc". So a page needs no other file.
function(mpisim_embed target name)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${ARGN})
  set(joined "")
  foreach(path ${ARGN})
    file(READ ${path} text)
    string(APPEND joined "${text}\n")
  endforeach()
  file(CONFIGURE OUTPUT embedded/${name}.inc CONTENT "R\"embedded(@joined@)embedded\"" @ONLY)
  target_include_directories(${target} PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
endfunction()

mpisim_library(mpisim_charts STATIC SOURCES *.cpp PRIVATE fmt::fmt)
mpisim_embed(mpisim_charts charts.js ${MPISIM_CHART_JS} units.js draw.js)
mpisim_embed(mpisim_charts charts.css page.css)

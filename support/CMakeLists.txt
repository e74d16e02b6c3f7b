mpisim_library(mpisim_support STATIC SOURCES *.cpp PUBLIC fmt::fmt)

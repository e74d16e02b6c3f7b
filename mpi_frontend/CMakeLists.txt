# What lies below a rank. The simulator needs these interfaces, and none of the semantics.
add_library(mpisim_world INTERFACE)
mpisim_expose_room(mpisim_world INTERFACE)
target_link_libraries(mpisim_world INTERFACE mpisim_support)

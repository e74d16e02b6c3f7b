# The man page comes from the command, so that it cannot differ from `--help`.
set(page ${MPISIM_DATA_DIR}/man/man1/mpisim.1)
file(MAKE_DIRECTORY ${MPISIM_DATA_DIR}/man/man1)
add_custom_command(OUTPUT ${page}.gz
  COMMAND mpisim --man-page > ${page}
  COMMAND gzip -9 --no-name --force ${page}
  DEPENDS mpisim
  COMMENT "Writing the man page"
  VERBATIM)
add_custom_target(mpisim_man_page ALL DEPENDS ${page}.gz)
mpisim_install(${page}.gz)

# Debian's zsh looks in the second folder under /usr, and in the first under /usr/local.
foreach(path zsh/site-functions/_mpisim zsh/vendor-completions/_mpisim)
  configure_file(completion.zsh ${MPISIM_DATA_DIR}/${path} COPYONLY)
  mpisim_install(${MPISIM_DATA_DIR}/${path})
endforeach()
configure_file(completion.bash ${MPISIM_DATA_DIR}/bash-completion/completions/mpisim COPYONLY)
mpisim_install(${MPISIM_DATA_DIR}/bash-completion/completions/mpisim)

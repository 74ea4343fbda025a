# Gives a script what work_folder.cmake does, with Nerve installed in `prefix`.

include(${CMAKE_CURRENT_LIST_DIR}/../scripts/work_folder.cmake)
set(prefix ${work}/nerve)
run(${CMAKE_COMMAND} --install ${BUILD} --prefix ${prefix})

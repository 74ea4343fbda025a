find_package(CLI11 REQUIRED)
find_package(fmt REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(nerve ${sources})
nerve_configure(nerve)
target_link_libraries(nerve PRIVATE nerve_batch nerve_teamwork CLI11::CLI11 fmt::fmt)
target_compile_definitions(nerve PRIVATE NERVE_VERSION="${PROJECT_VERSION}")

add_executable(nerve-c-example main.c)
nerve_configure(nerve-c-example)
target_link_libraries(nerve-c-example PRIVATE Nerve::runtime)

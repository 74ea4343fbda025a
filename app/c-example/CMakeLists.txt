add_executable(nerve-c-example main.c)
nerve_configure(nerve-c-example)
target_link_libraries(nerve-c-example PRIVATE Nerve::runtime)

add_executable(nerve-c-village village.c)
nerve_configure(nerve-c-village)
target_link_libraries(nerve-c-village PRIVATE Nerve::runtime)

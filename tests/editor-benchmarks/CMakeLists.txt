find_package(benchmark REQUIRED)
find_package(Qt6 6.4 REQUIRED COMPONENTS Widgets)

add_executable(nerve-editor-bench editor_bench.cpp debugger_bench.cpp)
nerve_configure(nerve-editor-bench)
target_link_libraries(nerve-editor-bench PRIVATE nerve_widgets benchmark::benchmark)
target_compile_definitions(nerve-editor-bench PRIVATE NERVE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")

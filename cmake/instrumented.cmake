# The build folders of `./dev sanitize` and `./dev fuzz`, in which Clang compiles with the sanitizers NERVE_SANITIZERS.

# Checks of dynamic types need RTTI, which the runtime lacks.
add_compile_options(-fsanitize=${NERVE_SANITIZERS} -fno-sanitize=vptr,function -fno-sanitize-recover=all
                    -fno-omit-frame-pointer -gline-tables-only)
if(NERVE_SANITIZERS MATCHES fuzzer)
    # Tracing comparisons, UBSan's among them, makes an input several times slower. Seeds and dictionaries give the words.
    add_compile_options(-fno-sanitize-coverage=trace-cmp,stack-depth,indirect-calls)
endif()
add_compile_definitions(_GLIBCXX_ASSERTIONS)
add_link_options(-fsanitize=${NERVE_SANITIZERS})

# Compiles the sources of every target below the folder in groups, which takes about a third of the time.
function(nerve_group_sources folder)
    get_directory_property(targets DIRECTORY ${folder} BUILDSYSTEM_TARGETS)
    foreach(target IN LISTS targets)
        get_target_property(sources ${target} SOURCES)
        list(FILTER sources INCLUDE REGEX "^/.*\\.cpp$")
        list(FILTER sources EXCLUDE REGEX "/sdk_text\\.cpp$")
        if(NOT sources)
            continue()
        endif()
        string(REPLACE "${PROJECT_SOURCE_DIR}/" "" sources "${sources}")
        execute_process(COMMAND awk -v mostLines=3000 -f cmake/group_sources.awk ${sources} OUTPUT_VARIABLE groups
                        WORKING_DIRECTORY ${PROJECT_SOURCE_DIR} OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
        string(REPLACE "\n" ";" groups "${groups}")
        foreach(group IN LISTS groups)
            string(REPLACE " " ";" files ${group})
            list(GET files 0 first)
            string(MAKE_C_IDENTIFIER ${first} name)
            list(TRANSFORM files PREPEND ${PROJECT_SOURCE_DIR}/)
            set_source_files_properties(${files} TARGET_DIRECTORY ${target} PROPERTIES UNITY_GROUP ${name})
        endforeach()
        set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
        # Of another file's names.
        target_compile_options(${target} PRIVATE -Wno-shadow)
    endforeach()
    get_directory_property(children DIRECTORY ${folder} SUBDIRECTORIES)
    foreach(child IN LISTS children)
        nerve_group_sources(${child})
    endforeach()
endfunction()
cmake_language(DEFER CALL nerve_group_sources ${PROJECT_SOURCE_DIR})

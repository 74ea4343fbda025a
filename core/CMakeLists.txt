find_package(nlohmann_json 3.11 REQUIRED)

# In the order of dependence: a folder may include only those that it links.
foreach(folder base expr nodes project runtime compile api link)
    add_subdirectory(${folder})
endforeach()
if(NERVE_TOOLS)
    find_package(fmt REQUIRED)
    foreach(folder presets includes exchange sim debug lab batch assist refactor teamwork preview)
        add_subdirectory(${folder})
    endforeach()
endif()

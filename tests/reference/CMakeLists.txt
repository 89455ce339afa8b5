set(INTERRATER_EXTERNAL_DATA ${PROJECT_SOURCE_DIR}/../shared
    CACHE PATH "Folder of rating sets that are not distributed with the library")

# Appends a line `"path/to/key" value` to `lines` for each number in a JSON object.
function(flatten json path)
  string(JSON length LENGTH "${json}")
  foreach(position RANGE 1 ${length})
    math(EXPR index "${position} - 1")
    string(JSON key MEMBER "${json}" ${index})
    string(JSON type TYPE "${json}" "${key}")
    string(JSON value GET "${json}" "${key}")
    if(type STREQUAL "OBJECT")
      flatten("${value}" "${path}${key}/")
    elseif(type STREQUAL "NUMBER")
      string(APPEND lines "\"${path}${key}\" ${value}\n")
    endif()
  endforeach()
  set(lines "${lines}" PARENT_SCOPE)
endfunction()

set(lines "")
set(index ${INTERRATER_EXTERNAL_DATA}/data/index.json)
if(EXISTS ${index})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${index})
  file(READ ${index} json)
  string(JSON files GET "${json}" files)
  flatten("${files}" "")
endif()
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/listed_figures.txt "${lines}")

add_catch2_program(reference_tests reference_values.cpp real_data.cpp)
target_compile_definitions(reference_tests PRIVATE
  PORTABLE_DIR="${CMAKE_CURRENT_SOURCE_DIR}/portable"
  EXTERNAL_DIR="${INTERRATER_EXTERNAL_DATA}"
  LISTED_FIGURES="${CMAKE_CURRENT_BINARY_DIR}/listed_figures.txt")

foreach(tag portable published real_data)
  add_test(NAME reference.${tag} COMMAND reference_tests [${tag}])
endforeach()
set_tests_properties(reference.published reference.real_data PROPERTIES
  SKIP_REGULAR_EXPRESSION "Skipped:")

set(include_dir ${PROJECT_SOURCE_DIR}/include)

add_test(NAME headers.follow_the_layers
  COMMAND ${CMAKE_COMMAND} -DROOT=${include_dir}/interrater
          -P ${CMAKE_CURRENT_SOURCE_DIR}/check_includes.cmake)

# Each header compiles alone, and twice over. That is slow, so only CI builds this target.
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include_dir} ${include_dir}/*.hpp)
add_library(headers_alone OBJECT EXCLUDE_FROM_ALL)
target_link_libraries(headers_alone PRIVATE interrater::interrater)
set_target_properties(headers_alone PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
foreach(header IN LISTS headers)
  file(CONFIGURE OUTPUT alone/${header}.cpp CONTENT "#include <${header}>\n#include <${header}>\n")
  target_sources(headers_alone PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/alone/${header}.cpp)
endforeach()

# Two translation units with different macros and instruction sets link into one program.
add_executable(two_units two_units_main.cpp two_units_other.cpp)
target_link_libraries(two_units PRIVATE interrater::interrater)
add_test(NAME headers.link_two_units COMMAND two_units)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64" AND NOT MSVC)
  set_source_files_properties(two_units_other.cpp PROPERTIES COMPILE_OPTIONS -mavx2)
  target_compile_definitions(two_units PRIVATE OTHER_UNIT_NEEDS_AVX2)
endif()

set_target_properties(headers_alone two_units PROPERTIES UNITY_BUILD OFF)

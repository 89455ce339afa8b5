# Each folder here is a separate CMake project that uses the library as a user's would, builds the
# example on the Fleiss (1971) diagnoses and prints its report.

# They get this build's toolchain and source of Boost.Math, and nothing else.
set(options -DINTERRATER_CHECKOUT=${PROJECT_SOURCE_DIR})
foreach(variable CMAKE_CXX_COMPILER CMAKE_CXX_FLAGS CMAKE_TOOLCHAIN_FILE Boost_DIR
                 CMAKE_DISABLE_FIND_PACKAGE_Boost)
  if(${variable})
    list(APPEND options "-D${variable}=${${variable}}")
  endif()
endforeach()
if(TARGET interrater::boost_math)
  FetchContent_GetProperties(boost_math SOURCE_DIR boost_math_dir)
  list(APPEND options -DFETCHCONTENT_SOURCE_DIR_BOOST_MATH=${boost_math_dir})
endif()

function(add_consumer name)
  add_test(NAME consumers.${name}
    COMMAND ${CMAKE_CTEST_COMMAND}
            --build-and-test ${CMAKE_CURRENT_SOURCE_DIR}/${name} ${CMAKE_CURRENT_BINARY_DIR}/${name}
            --build-generator ${CMAKE_GENERATOR}
            --build-options --no-warn-unused-cli ${options} ${ARGN}
            --test-command report)
endfunction()

add_consumer(fetch_content)
add_consumer(add_subdirectory)

if(INTERRATER_INSTALL)
  set(prefix ${CMAKE_CURRENT_BINARY_DIR}/prefix)
  add_test(NAME consumers.install
    COMMAND ${CMAKE_COMMAND} --install ${PROJECT_BINARY_DIR} --prefix ${prefix})
  add_consumer(find_package -DCMAKE_PREFIX_PATH=${prefix})
  set_tests_properties(consumers.install PROPERTIES FIXTURES_SETUP installed)
  set_tests_properties(consumers.find_package PROPERTIES FIXTURES_REQUIRED installed)
endif()

cmake_minimum_required(VERSION 3.22)
project(fetch_content_consumer LANGUAGES CXX)

include(FetchContent)
# Your project names a GIT_REPOSITORY and a GIT_TAG in place of the SOURCE_DIR.
FetchContent_Declare(interrater SOURCE_DIR ${INTERRATER_CHECKOUT})
FetchContent_MakeAvailable(interrater)

add_executable(report ${INTERRATER_CHECKOUT}/examples/many_raters.cpp)
target_link_libraries(report PRIVATE interrater::interrater)

include(../check_no_leaks.cmake)

cmake_minimum_required(VERSION 3.22)
project(add_subdirectory_consumer LANGUAGES CXX)

# This parent brings its own Boost, where there is one, and has tests of its own.
find_package(Boost CONFIG QUIET)
enable_testing()

add_subdirectory(${INTERRATER_CHECKOUT} interrater)

add_executable(report ${INTERRATER_CHECKOUT}/examples/many_raters.cpp)
target_link_libraries(report PRIVATE interrater::interrater)

include(../check_no_leaks.cmake)

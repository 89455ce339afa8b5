# Sets `result` to a target that provides Boost.Math: the enclosing project's, else the system's,
# else a pinned standalone release. The installed package uses this file too.
function(interrater_find_boost_math result)
  if(NOT TARGET Boost::math AND NOT TARGET Boost::headers)
    find_package(Boost 1.74 CONFIG QUIET)
  endif()
  foreach(target Boost::math Boost::headers interrater::boost_math)
    if(TARGET ${target})
      set(${result} ${target} PARENT_SCOPE)
      return()
    endif()
  endforeach()

  message(STATUS "interrater: no Boost 1.74 or later found, using standalone Boost.Math")
  include(FetchContent)
  # Only the headers are wanted: as a subproject, Boost.Math would collide with a Boost that the
  # enclosing project adds later. A SOURCE_SUBDIR that does not exist keeps its CMake code out.
  FetchContent_Declare(boost_math
    GIT_REPOSITORY https://github.com/boostorg/math.git
    GIT_TAG e0fcd19f7227d81391770ea46015acc3c80af810 # boost-1.90.0
    SOURCE_SUBDIR headers-only)
  FetchContent_MakeAvailable(boost_math)
  FetchContent_GetProperties(boost_math SOURCE_DIR source_dir)

  add_library(interrater::boost_math INTERFACE IMPORTED)
  target_include_directories(interrater::boost_math INTERFACE ${source_dir}/include)
  target_compile_definitions(interrater::boost_math INTERFACE BOOST_MATH_STANDALONE=1)
  set(${result} interrater::boost_math PARENT_SCOPE)
endfunction()

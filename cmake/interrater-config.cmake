if(TARGET interrater::interrater)
  return()
endif()

include(CMakeFindDependencyMacro)
find_dependency(Threads)

include(${CMAKE_CURRENT_LIST_DIR}/interrater-targets.cmake)
include(${CMAKE_CURRENT_LIST_DIR}/boost_math.cmake)
interrater_find_boost_math(interrater_boost_math)
target_link_libraries(interrater::interrater INTERFACE ${interrater_boost_math})
unset(interrater_boost_math)

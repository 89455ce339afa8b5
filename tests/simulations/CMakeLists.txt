add_executable(simulate
  chart.cpp
  coverage.cpp
  coverage_report.cpp
  levels.cpp
  main.cpp
  measure.cpp
  population.cpp
  true_value.cpp)
target_link_libraries(simulate PRIVATE interrater::interrater)
if(NOT DEFINED CMAKE_UNITY_BUILD)
  set_target_properties(simulate PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endif()

# Quick forms. The full runs are in docs/intervals.md and docs/studies.md.
add_test(NAME coverage_of_score COMMAND simulate coverage --designs 2 --samples 100 --replicates 0)
add_test(NAME coverage_of_all_methods
  COMMAND simulate coverage --designs 1 --samples 15 --replicates 120 --chart coverage.svg)
add_test(NAME levels_of_tests COMMAND simulate levels --samples 250 --quick)

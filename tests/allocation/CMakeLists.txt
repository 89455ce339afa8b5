# A program of its own, because it replaces operator new. The replacement is compiled apart, so that
# it cannot be inlined.
add_catch2_program(allocation_tests failed_allocations.cpp failing_heap.cpp)
set_target_properties(allocation_tests PROPERTIES UNITY_BUILD OFF)
add_test(NAME allocation COMMAND allocation_tests)

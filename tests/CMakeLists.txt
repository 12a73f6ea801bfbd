# The tests need cmocka and a POSIX system.
find_path(CMOCKA_INCLUDE_DIR cmocka.h)
find_library(CMOCKA_LIBRARY cmocka)
if(NOT CMOCKA_INCLUDE_DIR OR NOT CMOCKA_LIBRARY)
  message(FATAL_ERROR "The tests need cmocka: install libcmocka-dev, or run tests/run")
endif()
if(NQ_ISO_C)
  message(FATAL_ERROR "The tests need POSIX; tests/platforms checks the ISO C build")
endif()

# Tests find the program here. Under an emulator it is a script that starts the real one.
set(program_directory ${CMAKE_CURRENT_BINARY_DIR}/bin)
string(REPLACE ";" " " emulator "${CMAKE_CROSSCOMPILING_EMULATOR}")
file(WRITE ${CMAKE_CURRENT_BINARY_DIR}/nqueens
  "#!/bin/sh\nexec ${emulator} '${PROJECT_BINARY_DIR}/nqueens' \"$@\"\n")
file(COPY ${CMAKE_CURRENT_BINARY_DIR}/nqueens DESTINATION ${program_directory}
  FILE_PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ
  WORLD_EXECUTE)

add_library(support OBJECT colour_count.c reference.c support.c)
target_include_directories(support PUBLIC ${CMOCKA_INCLUDE_DIR})
target_link_libraries(support PUBLIC nqueens_objects ${CMOCKA_LIBRARY})
target_compile_definitions(support PUBLIC _GNU_SOURCE
  PROGRAM_DIRECTORY="${program_directory}" FIXTURES="${CMAKE_CURRENT_SOURCE_DIR}/fixtures")

set(suites long core api published parity joins necklace necklace_2 properties one estimate threads
  shards checkpoint cli reader verdicts damage lists status receipts trace watch heuristics ranges
  questions torus)
if(CMAKE_SYSTEM_NAME STREQUAL Linux)
  list(APPEND suites faults audit hosts clock) # these need the linker's --wrap
endif()
foreach(suite ${suites})
  add_executable(test_${suite} test_${suite}.c)
  target_link_libraries(test_${suite} support nqueens_objects nqueens_common)
  add_dependencies(test_${suite} nqueens_program)
  add_test(NAME ${suite} COMMAND test_${suite})
  set_tests_properties(${suite} PROPERTIES TIMEOUT 900) # work that ignores a stop would never end
endforeach()

target_link_libraries(test_damage nqueens_front)

# The front end needs only what the shared library exports, with platform/ and base/.
add_library(exported SHARED ${library_objects})
target_link_libraries(exported PRIVATE ${system_libraries})
add_executable(nqueens_on_shared ../src/cli/main.c)
target_link_libraries(nqueens_on_shared nqueens_front nqueens_common exported)
add_test(NAME shared COMMAND nqueens_on_shared -n 13 --count)
set_tests_properties(shared PROPERTIES PASS_REGULAR_EXPRESSION "^73712\n$")

if(TARGET test_faults)
  add_library(program_main OBJECT ../src/cli/main.c)
  target_compile_definitions(program_main PRIVATE main=program_main)
  target_link_libraries(program_main nqueens_front)
  set(wrapped_faults malloc calloc realloc free pthread_create)
  set(wrapped_audit nq_kernel_find nq_audit_new nq_fold_tables nq_axis_build nq_unit_split
    nq_split_weigh nq_fold_setting nq_plan_paths nq_columns_prepare nq_may_fit nq_claims_take
    nq_work_locate nq_work_units)
  set(wrapped_hosts flock poll nq_backtrack sched_getaffinity nq_memory_quota nq_parity_worker_new
    nq_count_table_open)
  set(wrapped_clock nq_now exit_after is_terminal)
  foreach(suite faults audit hosts clock)
    target_link_libraries(test_${suite} program_main nqueens_front)
    foreach(function ${wrapped_${suite}})
      target_link_options(test_${suite} PRIVATE LINKER:--wrap=${function})
    endforeach()
  endforeach()
endif()

# A script that exits with 77 lacks a tool or data that it needs.
foreach(script csplib documents learning parallel)
  add_test(NAME ${script} COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/${script}.sh ${program_directory})
  set_tests_properties(${script} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()

add_subdirectory(bench)

# The release's own programs, in the folder RELEASE, against the installed package.
cmake_minimum_required(VERSION 3.22)
project(released CXX)

find_package(svmrates REQUIRED)
find_package(GTest REQUIRED)
add_subdirectory(${RELEASE}/examples/cpp example)

add_executable(plan_config plan_config.cpp ${RELEASE}/headers.cpp)
target_link_libraries(plan_config PRIVATE svmrates::svmrates)

add_executable(released_tests ${RELEASE}/tests/study/checks_test.cpp ${RELEASE}/tests/learners/lattice_search_test.cpp
                              ${RELEASE}/tests/core/parameters_test.cpp)
target_include_directories(released_tests PRIVATE ${RELEASE}/tests)
set_target_properties(released_tests PROPERTIES UNITY_BUILD ON)
target_link_libraries(released_tests PRIVATE svmrates::svmrates GTest::gmock GTest::gtest GTest::gtest_main)

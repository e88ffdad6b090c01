cmake_minimum_required(VERSION 3.22)
project(svmrates VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Monte Carlo checks of convergence rates for support vector machines")

option(SVMRATES_TESTS "Build the tests and benchmarks" ${PROJECT_IS_TOP_LEVEL})
option(SVMRATES_MPI "Use MPI if it is installed" ON)
option(SVMRATES_WERROR "Treat compiler warnings as errors" OFF)
option(SVMRATES_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
set(SVMRATES_LIGHT_OPTIMISATION -Og CACHE STRING "Optimisation of the code that is not numerical")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

include(GNUInstallDirs)
include(cmake/dependencies.cmake)
include(cmake/modules.cmake)
add_subdirectory(src/svmrates)
include(cmake/install.cmake)

if(SVMRATES_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(examples/cpp)
  add_subdirectory(experiments/benchmark)
endif()

cmake_minimum_required(VERSION 3.22)
project(fetching CXX)

include(FetchContent)
FetchContent_Declare(svmrates GIT_REPOSITORY ${SVMRATES_URL} GIT_TAG ${SVMRATES_COMMIT})
FetchContent_MakeAvailable(svmrates)

add_executable(histogram_study ${svmrates_SOURCE_DIR}/examples/cpp/histogram_study.cpp)
target_link_libraries(histogram_study PRIVATE svmrates::svmrates)

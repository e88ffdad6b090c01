cmake_minimum_required(VERSION 3.22)
project(histogram_study CXX)

if(NOT TARGET svmrates::svmrates)
  find_package(svmrates REQUIRED)
endif()

add_executable(histogram_study histogram_study.cpp)
target_link_libraries(histogram_study PRIVATE svmrates::svmrates)

find_library(LIBSVM_LIBRARY svm REQUIRED)

add_executable(svmrates_benchmark main.cpp measure.cpp rows.cpp)
set_target_properties(svmrates_benchmark PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(svmrates_benchmark PRIVATE ${PROJECT_SOURCE_DIR}/tests)
target_link_libraries(svmrates_benchmark PRIVATE svmrates_svm svmrates_risk ${LIBSVM_LIBRARY})
svmrates_compile_options(svmrates_benchmark)
svmrates_optimise_lightly(svmrates_benchmark)

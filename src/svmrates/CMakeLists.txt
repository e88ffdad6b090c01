svmrates_module(core PUBLIC Boost::boost fmt::fmt PRIVATE PkgConfig::muparser PkgConfig::xxhash)
svmrates_module(theory USES core)
svmrates_module(distributions USES core)
svmrates_module(svm USES core PRIVATE hwy::hwy Eigen3::Eigen)
target_compile_options(svmrates_svm PRIVATE -fopenmp-simd -ffp-contract=fast -fno-trapping-math -Wno-psabi
                                            $<$<CXX_COMPILER_ID:Clang>:-Wno-pass-failed>)
# AVX2 and a portable path only, so that every x86 machine of the last decade computes the same bits. All else is
# disabled, whatever targets a newer Highway adds.
target_compile_definitions(svmrates_svm PRIVATE "HWY_DISABLED_TARGETS=(~(HWY_AVX2|HWY_EMU128|HWY_SCALAR))")
svmrates_module(stats USES core)
svmrates_module(risk USES distributions)
svmrates_module(counts USES distributions)
svmrates_module(process USES core)
svmrates_module(analysis USES risk svm stats theory PRIVATE Eigen3::Eigen)
find_package(nanoflann REQUIRED)  # only headers, so users of the installed library do not need it
svmrates_module(learners USES analysis counts process PRIVATE $<BUILD_INTERFACE:nanoflann::nanoflann>)
svmrates_module(config USES learners PRIVATE nlohmann_json::nlohmann_json)
svmrates_module(curve USES learners stats PRIVATE OpenMP::OpenMP_CXX)
svmrates_module(study USES config PRIVATE nlohmann_json::nlohmann_json OpenMP::OpenMP_CXX)
include(${PROJECT_SOURCE_DIR}/cmake/study.cmake)
svmrates_module(io USES stats PRIVATE LibArchive::LibArchive)
svmrates_module(report USES study PRIVATE nlohmann_json::nlohmann_json)
foreach(module process config curve study io report)
  svmrates_optimise_lightly(svmrates_${module})
endforeach()

# The one target that users link.
add_library(svmrates_svmrates INTERFACE)
add_library(svmrates::svmrates ALIAS svmrates_svmrates)
set_target_properties(svmrates_svmrates PROPERTIES EXPORT_NAME svmrates)
target_link_libraries(svmrates_svmrates INTERFACE svmrates_report svmrates_curve svmrates_io)
target_include_directories(svmrates_svmrates INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src>
                                                       $<BUILD_INTERFACE:${forwarding_folder}>)

find_package(CLI11 REQUIRED)
set(schema ${PROJECT_SOURCE_DIR}/configs/svmrates.schema.json)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${schema})
file(READ ${schema} schema_text)
file(CONFIGURE OUTPUT ${PROJECT_BINARY_DIR}/generated/schema.inc CONTENT "R\"json(@schema_text@)json\"" @ONLY)
file(GLOB commands CONFIGURE_DEPENDS cli/*.cpp)
add_executable(svmrates_cli ${commands})
set_target_properties(svmrates_cli PROPERTIES OUTPUT_NAME svmrates RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_include_directories(svmrates_cli PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_BINARY_DIR}/generated)
target_compile_definitions(svmrates_cli PRIVATE SVMRATES_VERSION="${PROJECT_VERSION}")
target_link_libraries(svmrates_cli PRIVATE svmrates_report svmrates_curve svmrates_io CLI11::CLI11
                                           nlohmann_json::nlohmann_json)
svmrates_compile_options(svmrates_cli)
svmrates_optimise_lightly(svmrates_cli)

# Regenerated results do not change the program, so only the sources decide whether the commit is "modified".
execute_process(COMMAND git --git-dir=.git rev-parse --short=12 HEAD
                OUTPUT_VARIABLE commit OUTPUT_STRIP_TRAILING_WHITESPACE ERROR_QUIET)
execute_process(COMMAND git --git-dir=.git status --porcelain -- src cmake CMakeLists.txt
                OUTPUT_VARIABLE changes ERROR_QUIET)
if(commit STREQUAL "")
  set(commit unknown)
elseif(changes)
  string(APPEND commit " (modified)")
endif()
file(CONFIGURE OUTPUT ${OUTPUT} CONTENT [[
namespace svmrates {
extern const char* const kBuildVersion = "@VERSION@";
extern const char* const kBuildCommit = "@commit@";
extern const char* const kBuildCompiler = "@COMPILER@";
}
]] @ONLY)

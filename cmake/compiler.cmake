# Language level, warnings, and the tools that keep a rebuild short.

set(CMAKE_CXX_STANDARD 17) # Debian's SystemC links against no other
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")

# Only the compiler that CI uses is known to find nothing. Another's new warning should not stop a user's build.
set(known_clean OFF)
if(PROJECT_IS_TOP_LEVEL AND CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
  set(known_clean ON)
endif()
option(ECCVP_WERROR "Treat compiler warnings as errors" ${known_clean})

# In a unity build, a name would shadow those that are local to other files.
add_compile_options(-Wall -Wextra -Wpedantic $<$<NOT:$<BOOL:${CMAKE_UNITY_BUILD}>>:-Wshadow>
                    $<$<AND:$<BOOL:${CMAKE_UNITY_BUILD}>,$<CXX_COMPILER_ID:GNU>>:-Wshadow=local>
                    $<$<BOOL:${ECCVP_WERROR}>:-Werror>)
# From 13, GCC suspects every reference that a function returns when a JsonValue, a mere handle, is a temporary.
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU AND CMAKE_CXX_COMPILER_VERSION VERSION_GREATER_EQUAL 13)
  add_compile_options(-Wno-dangling-reference)
endif()

# Counting toggles is mostly counting ones, for which the first processors of this kind had no instruction.
if(CMAKE_SYSTEM_PROCESSOR STREQUAL x86_64)
  add_compile_options(-mpopcnt)
endif()

find_program(ECCVP_CCACHE ccache)
if(ECCVP_CCACHE AND PROJECT_IS_TOP_LEVEL AND NOT CMAKE_CXX_COMPILER_LAUNCHER)
  # Relative paths let one checkout reuse another's objects; the sloppiness is what precompiled headers need.
  set(CMAKE_CXX_COMPILER_LAUNCHER
      env CCACHE_BASEDIR=${PROJECT_SOURCE_DIR} CCACHE_NOHASHDIR=1 CCACHE_DEPEND=1
      CCACHE_SLOPPINESS=pch_defines,time_macros,include_file_mtime,include_file_ctime ${ECCVP_CCACHE})
  add_compile_options($<$<CXX_COMPILER_ID:GNU>:-fpch-preprocess>)
endif()

if(ECCVP_SANITIZE)
  # One set of objects serves the unit tests and libFuzzer. Unoptimised, it compiles in minutes.
  set(CMAKE_CXX_FLAGS_RELEASE "-O0")
  add_compile_options(-fsanitize=address,undefined,fuzzer-no-link -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS
                      -gline-tables-only "SHELL:-Xclang -fno-pch-timestamp")
  # Clang 19 reports what libstdc++ 12 and nlohmann's library use inside their own templates.
  add_compile_options(-Wno-deprecated-declarations)
  add_link_options(-fsanitize=address,undefined -fuse-ld=lld)
else()
  include(CheckLinkerFlag)
  check_linker_flag(CXX -fuse-ld=gold ECCVP_HAVE_GOLD)
  if(ECCVP_HAVE_GOLD)
    add_link_options(-fuse-ld=gold)
  endif()
endif()
